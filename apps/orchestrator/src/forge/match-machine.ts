import { assign, sendParent, setup } from "xstate";
import { step } from "../step.ts";
import {
  carryForward,
  judgeAlone,
  judgeAsPanel,
  type MatchContext,
  type MatchInput,
  open,
  rebut,
} from "./match-steps.ts";

/** One match: exactly two exchanges, a verdict, and the winner's answer to the loser's best objection. */
export const matchMachine = setup({
  types: { context: {} as MatchContext, input: {} as MatchInput },
  actors: {
    open: step(open),
    rebut: step(rebut),
    judgeAlone: step(judgeAlone),
    judgeAsPanel: step(judgeAsPanel),
    carryForward: step(carryForward),
  },
  guards: { "final with a panel": ({ context }) => context.panel },
}).createMachine({
  id: "match",
  context: ({ input }) => ({ ...input, exchanges: [] }),
  initial: "openings",
  states: {
    openings: {
      invoke: {
        src: "open",
        input: ({ context }) => context,
        onDone: { target: "rebuttals", actions: assign({ exchanges: ({ event }) => event.output }) },
      },
    },
    rebuttals: {
      invoke: {
        src: "rebut",
        input: ({ context }) => context,
        onDone: {
          target: "argued",
          actions: assign({ exchanges: ({ context, event }) => [...context.exchanges, ...event.output] }),
        },
      },
    },
    argued: { always: [{ guard: "final with a panel", target: "panel" }, { target: "judge" }] },
    judge: {
      invoke: {
        src: "judgeAlone",
        input: ({ context }) => context,
        onDone: { target: "carryForward", actions: assign({ verdict: ({ event }) => event.output }) },
      },
    },
    panel: {
      invoke: {
        src: "judgeAsPanel",
        input: ({ context }) => context,
        onDone: { target: "carryForward", actions: assign({ verdict: ({ event }) => event.output }) },
      },
    },
    carryForward: {
      invoke: {
        src: "carryForward",
        input: ({ context }) => context,
        onDone: {
          target: "played",
          actions: sendParent(({ event }) => ({ type: "match played", match: event.output })),
        },
      },
    },
    played: { type: "final" },
  },
});
