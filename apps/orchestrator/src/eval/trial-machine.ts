import { forgeMachine } from "../forge/forge-machine.ts";
import { branch, defineMachine, END } from "../machine.ts";
import { begin, forgeStartOf, madeByForge, makeRivals } from "./arms.ts";
import { evaluate } from "./evaluation-steps.ts";
import type { TrialContext, TrialStart } from "./trial-context.ts";

/** One idea through every arm. The forge goes first, as one rival is given what it spent. */
export const trialMachine = defineMachine("trial", {
  start: (input: TrialStart): TrialContext => ({ ...input, made: {} }),
  guards: { "the forge is an arm": (context) => context.request.arms.includes("forge") },
  states: ({ step, child }) => ({
    contenders: step([begin], "begun"),
    begun: branch({ "the forge is an arm": "forge" }, "rivals"),
    forge: child(forgeMachine, forgeStartOf, ({ report }, trial) => madeByForge(trial, report), "rivals"),
    rivals: step([makeRivals, evaluate], "tried"),
    tried: END,
  }),
  output: () => undefined,
});
