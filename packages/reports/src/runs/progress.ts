import {
  type BracketMatch,
  type EvalRequest,
  notesOf,
  partOf,
  type RunState,
  type TaskKind,
  triesOf,
  type Verdict,
} from "@ideasmith/protocol";
import { required, roundName } from "@ideasmith/rubrics";
import { contenderName } from "../forge/result.ts";

const ACTIVITIES: Record<TaskKind, string> = {
  intake: "reading the idea",
  variant: "writing variants",
  opening: "openings",
  rebuttal: "rebuttals",
  reading: "judging",
  "carry-forward": "absorbing the objection",
  critique: "the gauntlet",
  "final-amendment": "the last edit",
  "closing-check": "the closing check",
  survey: "looking for sources",
  "search-plan": "planning searches",
  lookup: "searching",
  findings: "reading what was found",
  "second-source": "looking for second sources",
  recall: "recalling, for want of sources",
  ideas: "writing ideas",
  duplicates: "looking for duplicates",
  rating: "scoring ideas",
  "dimension-score": "scoring",
  "root-cause": "finding root causes",
  pivots: "writing pivots",
  "concern-check": "the closing check",
  review: "critiques",
  revision: "revisions",
  pick: "picking the best contender",
  comparison: "comparing texts",
  "naming-check": "checking for the planted flaw",
  "repair-check": "checking for the planted flaw",
};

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
  /** What is going on outside the bracket. */
  activity: string | undefined;
}

/** In a chain, the forge that is under way, or else the last. */
function forgeIn(state: RunState): RunState {
  const forges = [...state.notes.keys()]
    .flatMap((id) => /^(.+)-draw$/.exec(id)?.[1] ?? [])
    .sort()
    .map((name) => partOf(state, name));
  return forges.find((part) => triesOf(part).some(({ outcome }) => !outcome)) ?? forges.at(-1) ?? state;
}

function activityOfEval(state: RunState, { ideas, controls }: EvalRequest): string | undefined {
  if (state.finished) return undefined;
  const [tested] = notesOf(state, "controls");
  if (ideas.length === 0 || (controls.length > 0 && !tested)) return "the controls";
  const alarm = tested?.controls.some(({ passed }) => !passed) ? ", after a FAILED control" : "";
  return `the arms, with ${notesOf(state, "trial").length} of ${ideas.length} ideas done${alarm}`;
}

/** How far a run has come, read from its journal alone. */
export function readProgress(run: RunState): RunProgress {
  const request = run.requested?.request;
  if (request?.kind === "eval") return { name: undefined, matches: [], activity: activityOfEval(run, request) };
  const state = forgeIn(run);
  const [draw] = notesOf(state, "draw");
  const verdicts = new Map(notesOf(state, "verdict").map(({ match, verdict }) => [match, verdict]));
  const open = state.finished ? [] : triesOf(state).filter(({ outcome }) => !outcome);
  const activityWhere = (belongs: (task: string) => boolean): string | undefined => {
    const kind = open.find(({ queued }) => belongs(queued.task))?.queued.kind;
    return kind && ACTIVITIES[kind];
  };

  const matches = draw?.bracket.map(({ match, round, places }: BracketMatch): MatchProgress => {
    const verdict = verdicts.get(match);
    const sides = places.map((place) => {
      const id = "contender" in place ? place.contender : verdicts.get(place.winnerOf)?.winner;
      if (id === undefined) return { name: `winner of ${"winnerOf" in place && place.winnerOf}`, won: false };
      return { id, name: contenderName(draw, id), won: verdict?.winner === id };
    });
    const activity = activityWhere((task) => task.startsWith(`match-${match}-`));
    return { match, round: roundName(round, draw.bracket.at(-1)?.round ?? 0), sides, verdict, activity };
  });
  return { name: draw?.name, matches: matches ?? [], activity: activityWhere((task) => !task.startsWith("match-")) };
}

export interface Step {
  activity: string;
  done: number;
  asked: number;
}

/** Each kind of work that the run has begun, in order, with how many of its tasks have an answer. */
export function stepsOf({ tries }: RunState): Step[] {
  const steps = new Map<string, Step>();
  for (const ofTask of tries.values()) {
    const activity = ACTIVITIES[required(ofTask[0], "a task's first try").queued.kind];
    const { done, asked } = steps.get(activity) ?? { done: 0, asked: 0 };
    const isDone = ofTask.some(({ outcome }) => outcome?.status === "ok");
    steps.set(activity, { activity, done: done + Number(isDone), asked: asked + 1 });
  }
  return [...steps.values()];
}
