import type { EvalReport } from "@ideasmith/protocol";
import { evalReportOf, ideaStage } from "@ideasmith/rubrics";
import { setup } from "xstate";
import { type JobStart, within } from "../effects.ts";
import { statesOf } from "../states.ts";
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

const { step, fanOut } = statesOf<EvalContext>();

export const evalMachine = setup({
  types: { context: {} as EvalContext, input: {} as JobStart<"eval">, output: {} as { report: EvalReport } },
  guards: {
    "controls are asked for": ({ context }) => context.request.controls.length > 0,
    "every idea is tried": ({ context }) => context.tried === context.request.ideas.length,
  },
}).createMachine({
  id: "eval",
  context: ({ input }) => ({ ...input, tried: 0 }),
  initial: "asked",
  states: {
    asked: { always: [{ guard: "controls are asked for", target: "controls" }, { target: "ideas" }] },
    controls: step([runControls], "ideas"),
    ideas: fanOut(trialMachine, readyIdeas, (_, { tried }) => ({ tried: tried + 1 }), {
      guard: "every idea is tried",
      target: "measured",
    }),
    measured: { type: "final" },
  },
  output: ({ context }) => ({ report: evalReportOf(context.effects.state, context.request) }),
});
