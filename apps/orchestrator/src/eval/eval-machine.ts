import { evalReportOf, ideaStage } from "@ideasmith/rubrics";
import { type JobStart, within } from "../effects.ts";
import { branch, defineMachine, END } from "../machine.ts";
import { runControls } from "./control-steps.ts";
import type { TrialStart } from "./trial-context.ts";
import { trialMachine } from "./trial-machine.ts";

type EvalContext = JobStart<"eval"> & { tried: number };

/** Enough to fill the slots, and so few that a run which stops at its cap has whole ideas to show. */
const IDEAS_AT_ONCE = 4;

const readyIdeas = ({ effects, request, tried }: EvalContext): [string, TrialStart][] =>
  request.ideas
    .slice(0, tried + IDEAS_AT_ONCE)
    .map((idea, place) => [ideaStage(place), { effects: within(effects, ideaStage(place)), request, place, ...idea }]);

export const evalMachine = defineMachine("eval", {
  start: (input: JobStart<"eval">): EvalContext => ({ ...input, tried: 0 }),
  guards: {
    "controls are asked for": (context) => context.request.controls.length > 0,
    "every idea is tried": (context) => context.tried === context.request.ideas.length,
  },
  states: ({ step, fanOut }) => ({
    asked: branch({ "controls are asked for": "controls" }, "ideas"),
    controls: step([runControls], "ideas"),
    ideas: fanOut(trialMachine, readyIdeas, (_, { tried }) => ({ tried: tried + 1 }), {
      guard: "every idea is tried",
      target: "measured",
    }),
    measured: END,
  }),
  output: (context) => ({ report: evalReportOf(context.effects.state, context.request) }),
});
