import { setup } from "xstate";
import { forgeMachine } from "../forge/forge-machine.ts";
import { statesOf } from "../states.ts";
import { begin, forgeStartOf, madeByForge, makeRivals } from "./arms.ts";
import { evaluate } from "./evaluation-steps.ts";
import type { TrialContext, TrialStart } from "./trial-context.ts";

const { step, child } = statesOf<TrialContext>();

/** One idea through every arm. The forge goes first, as one rival is given what it spent. */
export const trialMachine = setup({
  types: { context: {} as TrialContext, input: {} as TrialStart },
  guards: { "the forge is an arm": ({ context }) => context.request.arms.includes("forge") },
}).createMachine({
  id: "trial",
  context: ({ input }) => ({ ...input, made: {} }),
  initial: "contenders",
  states: {
    contenders: step([begin], "begun"),
    begun: { always: [{ guard: "the forge is an arm", target: "forge" }, { target: "rivals" }] },
    forge: child(forgeMachine, forgeStartOf, ({ report }, trial) => madeByForge(trial, report), "rivals"),
    rivals: step([makeRivals, evaluate], "tried"),
    tried: { type: "final" },
  },
});
