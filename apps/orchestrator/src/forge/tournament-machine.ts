import type { Contender, ForgeRequest, Match } from "@ideasmith/protocol";
import { BRACKETS, entrantsOf, matchStage } from "@ideasmith/rubrics";
import { type Effects, within } from "../effects.ts";
import { defineMachine, END } from "../machine.ts";
import { matchMachine } from "./match-machine.ts";
import type { MatchRules, MatchStart } from "./match-steps.ts";

export interface TournamentStart extends MatchRules, Pick<ForgeRequest, "mode"> {
  effectsIn(round: number): Effects;
  contenders: Contender[];
}

/** `played` is in bracket order, whichever match ended first. */
type TournamentContext = TournamentStart & { played: Match[] };

/** A match begins when its two entrants exist, so rounds do not wait for each other. */
function readyMatches(tournament: TournamentContext): [string, MatchStart][] {
  const { effectsIn, mode, contenders, played, brief, judging, edits } = tournament;
  return BRACKETS[mode].flatMap((place): [string, MatchStart][] => {
    const entrants = entrantsOf(place, contenders, played);
    const stage = matchStage(place.match);
    const effects = within(effectsIn(place.round), stage);
    const panel = tournament.panel && place === BRACKETS[mode].at(-1);
    return entrants ? [[stage, { effects, place, entrants, brief, judging, panel, edits }]] : [];
  });
}

export const tournamentMachine = defineMachine("tournament", {
  start: (input: TournamentStart): TournamentContext => ({ ...input, played: [] }),
  guards: { "the final is played": (context) => context.played.length === BRACKETS[context.mode].length },
  states: ({ fanOut }) => ({
    matches: fanOut(
      matchMachine,
      readyMatches,
      (match, { played }) => ({ played: [...played, match].sort((a, b) => a.match - b.match) }),
      { guard: "the final is played", target: "decided" },
    ),
    decided: END,
  }),
  output: (context) => context.played,
});
