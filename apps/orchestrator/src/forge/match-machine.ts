import { branch, defineMachine, END } from "../machine.ts";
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

/** Exactly two exchanges, a verdict, and the winner's answer to the loser's best objection. */
export const matchMachine = defineMachine("match", {
  start: (input: MatchStart): MatchContext => ({ ...input, exchanges: [] }),
  guards: {
    "final with a panel": (context) => context.panel,
    "winners are edited": (context) => context.edits,
  },
  states: ({ step }) => ({
    debate: step([open, rebut], "argued"),
    argued: branch({ "final with a panel": "panel" }, "judge"),
    judge: step([judgeAlone], "decided"),
    panel: step([judgeAsPanel], "decided"),
    decided: branch({ "winners are edited": "carryForward" }, "played"),
    carryForward: step([carryForward], "played"),
    played: END,
  }),
  output: (context) => playedMatch(context),
});
