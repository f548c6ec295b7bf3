import { assign, sendParent, setup } from "xstate";
import { forgeMachine } from "../forge/forge-machine.ts";
import { step } from "../step.ts";
import { begin, forgeInputOf, madeByForge, makeRivals } from "./arms.ts";
import { evaluate } from "./evaluation-steps.ts";
import type { TrialContext, TrialInput } from "./trial-context.ts";

/** One idea through every arm. The forge goes first, as one rival is given what it spent. */
export const trialMachine = setup({
  types: { context: {} as TrialContext, input: {} as TrialInput },
  actors: { begin: step(begin), forge: forgeMachine, makeRivals: step(makeRivals), evaluate: step(evaluate) },
  guards: { "the forge is an arm": ({ context }) => context.request.arms.includes("forge") },
}).createMachine({
  id: "trial",
  context: ({ input }) => ({ ...input, made: {} }),
  initial: "contenders",
  states: {
    contenders: {
      invoke: {
        src: "begin",
        input: ({ context }) => context,
        onDone: { target: "begun", actions: assign({ start: ({ event }) => event.output }) },
      },
    },
    begun: { always: [{ guard: "the forge is an arm", target: "forge" }, { target: "rivals" }] },
    forge: {
      invoke: {
        src: "forge",
        input: ({ context }) => forgeInputOf(context),
        onDone: {
          target: "rivals",
          actions: assign({ made: ({ context, event }) => ({ forge: madeByForge(context, event.output) }) }),
        },
      },
    },
    rivals: {
      invoke: {
        src: "makeRivals",
        input: ({ context }) => context,
        onDone: { target: "evaluation", actions: assign({ made: ({ event }) => event.output }) },
      },
    },
    evaluation: {
      invoke: {
        src: "evaluate",
        input: ({ context }) => context,
        onDone: { target: "tried", actions: sendParent({ type: "idea tried" }) },
      },
    },
    tried: { type: "final" },
  },
});
