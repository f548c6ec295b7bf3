import type { Match } from "@ideasmith/protocol";
import { setup } from "xstate";
import { statesOf } from "../states.ts";
import {
  carryForward,
  judgeAlone,
  judgeAsPanel,
  type MatchContext,
  type MatchStart,
  open,
  playedMatch,
  rebut,
} from "./match-steps.ts";

const { step } = statesOf<MatchContext>();

/** Exactly two exchanges, a verdict, and the winner's answer to the loser's best objection. */
export const matchMachine = setup({
  types: { context: {} as MatchContext, input: {} as MatchStart, output: {} as Match },
  guards: {
    "final with a panel": ({ context }) => context.panel,
    "winners are edited": ({ context }) => context.edits,
  },
}).createMachine({
  id: "match",
  context: ({ input }) => ({ ...input, exchanges: [] }),
  initial: "debate",
  states: {
    debate: step([open, rebut], "argued"),
    argued: { always: [{ guard: "final with a panel", target: "panel" }, { target: "judge" }] },
    judge: step([judgeAlone], "decided"),
    panel: step([judgeAsPanel], "decided"),
    decided: { always: [{ guard: "winners are edited", target: "carryForward" }, { target: "played" }] },
    carryForward: step([carryForward], "played"),
    played: { type: "final" },
  },
  output: ({ context }) => playedMatch(context),
});
