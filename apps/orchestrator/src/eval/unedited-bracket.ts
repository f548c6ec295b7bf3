import type { BracketMatch, ForgeRequest, Verdict } from "@ideasmith/protocol";
import { BRACKETS, type Entrant, required } from "@ideasmith/rubrics";
import type { Effects } from "../effects.ts";
import { judgeAlone, type MatchInput, open, rebut } from "../forge/match-steps.ts";
import type { Start } from "./trial-context.ts";

async function argueAndJudge(match: MatchInput): Promise<Verdict> {
  const openings = await open({ ...match, exchanges: [] });
  const rebuttals = await rebut({ ...match, exchanges: openings });
  return judgeAlone({ ...match, exchanges: [...openings, ...rebuttals] });
}

/** The forge's matches, with each winner advancing as it was written. Gives the champion's text, and each verdict's objections. */
export async function playUnedited(
  effectsIn: (round: number) => Effects,
  { brief, contenders }: Start,
  { mode, judging }: ForgeRequest,
): Promise<{ text: string; objections: string[] }> {
  const verdicts = new Map<number, Promise<Verdict>>();

  async function entrantAt(place: BracketMatch["places"][number]): Promise<Entrant> {
    const id =
      "contender" in place
        ? place.contender
        : (await required(verdicts.get(place.winnerOf), "an earlier match")).winner;
    const { text } = required(
      contenders.find((one) => one.id === id),
      `contender ${id}`,
    );
    return { id, text, absorbed: [] };
  }

  async function play(fixture: BracketMatch): Promise<Verdict> {
    const entrants = await Promise.all([entrantAt(fixture.places[0]), entrantAt(fixture.places[1])]);
    return argueAndJudge({ effects: effectsIn(fixture.round), brief, fixture, entrants, judging, panel: false });
  }

  for (const fixture of BRACKETS[mode]) verdicts.set(fixture.match, play(fixture));
  const objections = (await Promise.all(verdicts.values())).flatMap((one) => [one.objection, one.winningObjection]);
  return { text: (await entrantAt({ winnerOf: BRACKETS[mode].length })).text, objections };
}
