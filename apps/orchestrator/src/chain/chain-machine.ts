import {
  type ChainIdea,
  type ChainReport,
  type ChainRequest,
  type DiagnosisRequest,
  type DiscoveryReport,
  spendOf,
} from "@ideasmith/protocol";
import { required } from "@ideasmith/rubrics";
import { assign, enqueueActions, setup } from "xstate";
import { discoveryMachine } from "../discovery/discovery-machine.ts";
import { type Effects, todayOf, within } from "../effects.ts";
import { step } from "../step.ts";
import { choose } from "./choice.ts";
import { ideaMachine } from "./idea-machine.ts";

interface ChainInput {
  effects: Effects;
  request: ChainRequest;
}

interface ChainContext extends ChainInput {
  discovery: DiscoveryReport | null;
  chosen: DiagnosisRequest[];
  examined: { place: number; examined: ChainIdea }[];
}

/** A source's budget is for the whole run. Discovery gets this much of it, and the ideas share the rest. */
const DISCOVERY_SHARE = 0.5;

export const chainMachine = setup({
  types: {
    context: {} as ChainContext,
    input: {} as ChainInput,
    events: {} as { type: "idea examined"; place: number; examined: ChainIdea },
    output: {} as ChainReport,
  },
  actors: { discovery: discoveryMachine, choose: step(choose), idea: ideaMachine },
  guards: {
    "an idea is given": ({ context }) => context.request.discovery === null,
    "every idea is examined": ({ context }) => context.examined.length === context.chosen.length,
  },
  actions: {
    beginIdeas: enqueueActions(({ context: { effects, request, chosen }, enqueue }) => {
      const share = request.discovery ? (1 - DISCOVERY_SHARE) / chosen.length : 1;
      for (const [place, diagnosis] of chosen.entries()) {
        const id = `idea${place + 1}`;
        enqueue.spawnChild("idea", {
          id,
          input: { effects: within(effects, id), place, request: diagnosis, pattern: request.forge, share },
        });
      }
    }),
    keepIdea: assign({
      examined: ({ context, event }) => [...context.examined, event].sort((a, b) => a.place - b.place),
    }),
  },
}).createMachine({
  id: "pipeline",
  context: ({ input }) => ({ ...input, discovery: null, chosen: [input.request.diagnosis], examined: [] }),
  initial: "asked",
  states: {
    asked: { always: [{ guard: "an idea is given", target: "ideas" }, { target: "discovery" }] },
    discovery: {
      invoke: {
        src: "discovery",
        input: ({ context: { effects, request } }) => ({
          effects: within(effects, "discovery"),
          request: required(request.discovery ?? undefined, "the discovery"),
          share: DISCOVERY_SHARE,
        }),
        onDone: { target: "choice", actions: assign({ discovery: ({ event }) => event.output }) },
      },
    },
    choice: {
      invoke: {
        src: "choose",
        input: ({ context }) => ({ ...context, discovery: required(context.discovery ?? undefined, "the discovery") }),
        onDone: { target: "ideas", actions: assign({ chosen: ({ event }) => event.output }) },
      },
    },
    ideas: {
      entry: "beginIdeas",
      on: { "idea examined": { actions: "keepIdea" } },
      always: { guard: "every idea is examined", target: "decided" },
    },
    decided: { type: "final" },
  },
  output: ({ context }) => ({
    runId: context.effects.state.id,
    kind: "run",
    status: "completed",
    date: todayOf(context),
    discovery: context.discovery,
    ideas: context.examined.map(({ examined }) => examined),
    spend: spendOf(context.effects.state),
    files: [],
  }),
});
