import type { EvalReport, EvalRequest } from "@ideasmith/protocol";
import { evalReportOf } from "@ideasmith/rubrics";
import { assign, enqueueActions, setup } from "xstate";
import { type Effects, within } from "../effects.ts";
import { step } from "../step.ts";
import { runControls } from "./control-steps.ts";
import { trialMachine } from "./trial-machine.ts";

interface EvalInput {
  effects: Effects;
  request: EvalRequest;
}

interface EvalContext extends EvalInput {
  begun: number;
  tried: number;
}

/** Enough to fill the slots, and so few that a run which stops at its cap has whole ideas to show. */
const IDEAS_AT_ONCE = 4;

export const evalMachine = setup({
  types: {
    context: {} as EvalContext,
    input: {} as EvalInput,
    events: {} as { type: "idea tried" },
    output: {} as EvalReport,
  },
  actors: { runControls: step(runControls), trial: trialMachine },
  guards: {
    "controls are asked for": ({ context }) => context.request.controls.length > 0,
    "every idea is tried": ({ context }) => context.tried === context.request.ideas.length,
  },
  actions: {
    beginIdeas: enqueueActions(({ context: { effects, request, begun, tried }, enqueue }) => {
      const next = request.ideas.slice(begun, tried + IDEAS_AT_ONCE);
      for (const [offset, idea] of next.entries()) {
        const place = begun + offset;
        const id = `idea${place + 1}`;
        enqueue.spawnChild("trial", { id, input: { effects: within(effects, id), request, place, ...idea } });
      }
      enqueue.assign({ begun: begun + next.length });
    }),
    countIdea: assign({ tried: ({ context }) => context.tried + 1 }),
  },
}).createMachine({
  id: "eval",
  context: ({ input }) => ({ ...input, begun: 0, tried: 0 }),
  initial: "asked",
  states: {
    asked: { always: [{ guard: "controls are asked for", target: "controls" }, { target: "ideas" }] },
    controls: { invoke: { src: "runControls", input: ({ context }) => context, onDone: "ideas" } },
    ideas: {
      entry: "beginIdeas",
      on: { "idea tried": { actions: ["countIdea", "beginIdeas"] } },
      always: { guard: "every idea is tried", target: "measured" },
    },
    measured: { type: "final" },
  },
  output: ({ context }) => evalReportOf(context.effects.state, context.request),
});
