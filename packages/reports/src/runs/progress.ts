import { type BracketMatch, type Note, notesOf, type RunState, triesOf, type Verdict } from "@ideasmith/protocol";
import { labelOf, matchStage, required, roundName } from "@ideasmith/rubrics";
import { contenderName } from "../forge/result.ts";

export interface MatchProgress {
  match: number;
  round: string;
  /** A side has no `id` until the match before has a winner. */
  sides: { id?: number; name: string; won: boolean }[];
  verdict: Verdict | undefined;
  /** What its calls in flight are doing. */
  activity: string | undefined;
}

export interface RunProgress {
  name: string | undefined;
  matches: MatchProgress[];
  /** A forge's first view of the idea, as soon as it exists. */
  assessed?: Extract<Note, { kind: "assessed" }> | undefined;
  /** What is going on outside the bracket. */
  activity: string | undefined;
}

export function bracketProgress(state: RunState): RunProgress {
  const [draw] = notesOf(state, "draw");
  const [assessed] = notesOf(state, "assessed");
  const verdicts = new Map(notesOf(state, "verdict").map(({ match, verdict }) => [match, verdict]));
  const open = state.finished ? [] : triesOf(state).filter(({ outcome }) => !outcome);
  const stages = draw?.bracket.map(({ match }) => matchStage(match)) ?? [];
  const activityWhere = (belongs: (stage: string) => boolean): string | undefined =>
    open.filter(({ queued }) => belongs(queued.stage ?? "")).map(labelOf)[0];

  const matches = draw?.bracket.map(({ match, round, places }: BracketMatch): MatchProgress => {
    const verdict = verdicts.get(match);
    const sides = places.map((place) => {
      const id = "contender" in place ? place.contender : verdicts.get(place.winnerOf)?.winner;
      if (id === undefined) return { name: `winner of ${"winnerOf" in place && place.winnerOf}`, won: false };
      return { id, name: contenderName(draw, id), won: verdict?.winner === id };
    });
    const activity = activityWhere((stage) => stage === matchStage(match));
    return { match, round: roundName(round, draw.bracket.at(-1)?.round ?? 0), sides, verdict, activity };
  });
  return {
    name: (assessed ?? draw)?.name,
    assessed,
    matches: matches ?? [],
    activity: activityWhere((stage) => !stages.includes(stage)),
  };
}

export interface StepProgress {
  activity: string;
  done: number;
  asked: number;
}

/** Each kind of work that the run has begun, in order, with how many of its tasks have an answer. */
export function stepsOf({ tries }: RunState): StepProgress[] {
  const steps = new Map<string, StepProgress>();
  for (const ofTask of tries.values()) {
    const activity = labelOf(required(ofTask[0], "a task's first try"));
    const { done, asked } = steps.get(activity) ?? { done: 0, asked: 0 };
    const isDone = ofTask.some(({ outcome }) => outcome?.status === "ok");
    steps.set(activity, { activity, done: done + Number(isDone), asked: asked + 1 });
  }
  return [...steps.values()];
}
