import type { DiscoveryReport, Scope } from "@ideasmith/protocol";
import { LookupBudget } from "@ideasmith/rubrics";
import { assign, setup } from "xstate";
import { surveySources } from "../research/research-steps.ts";
import { step } from "../step.ts";
import { type DiscoveryContext, type DiscoveryInput, hasLiveResearch, type ScopeWork } from "./discovery-context.ts";
import { cluster } from "./duplicates.ts";
import { propose } from "./idea-steps.ts";
import { reportOf } from "./report.ts";
import { planSearches, recall, research } from "./research-steps.ts";
import { scoreAndRoute } from "./scoring-steps.ts";
import { seekSecondSources } from "./second-sources.ts";

function beginScope(scope: Scope, index: number): ScopeWork {
  const id = scope.profile ? `features${index + 1}` : "products";
  return { id, scope, queries: {}, research: [], proposed: [], candidates: [], duplicates: [] };
}

export const discoveryMachine = setup({
  types: { context: {} as DiscoveryContext, input: {} as DiscoveryInput, output: {} as DiscoveryReport },
  actors: {
    survey: step(({ effects, request, share }: DiscoveryContext) => surveySources(effects, request.sources, share)),
    planSearches: step(planSearches),
    research: step(research),
    recall: step(recall),
    propose: step(propose),
    seekSecondSources: step(seekSecondSources),
    cluster: step(cluster),
    scoreAndRoute: step(scoreAndRoute),
  },
  guards: { "a source worked": ({ context }) => hasLiveResearch(context) },
}).createMachine({
  id: "discovery",
  context: ({ input }) => ({
    ...input,
    sources: [],
    failures: [],
    budget: new LookupBudget(),
    fields: input.request.scopes.map(beginScope),
    scored: [],
  }),
  initial: "survey",
  states: {
    survey: {
      invoke: {
        src: "survey",
        input: ({ context }) => context,
        onDone: { target: "plan", actions: assign(({ event }) => event.output) },
      },
    },
    plan: {
      invoke: {
        src: "planSearches",
        input: ({ context }) => context,
        onDone: { target: "research", actions: assign({ fields: ({ event }) => event.output }) },
      },
    },
    research: {
      invoke: {
        src: "research",
        input: ({ context }) => context,
        onDone: { target: "failureGate", actions: assign({ fields: ({ event }) => event.output }) },
      },
    },
    failureGate: { always: [{ guard: "a source worked", target: "ideas" }, { target: "fallBackOnMemory" }] },
    fallBackOnMemory: {
      invoke: {
        src: "recall",
        input: ({ context }) => context,
        onDone: { target: "ideas", actions: assign({ fields: ({ event }) => event.output }) },
      },
    },
    ideas: {
      invoke: {
        src: "propose",
        input: ({ context }) => context,
        onDone: { target: "secondSources", actions: assign({ fields: ({ event }) => event.output }) },
      },
    },
    secondSources: {
      invoke: {
        src: "seekSecondSources",
        input: ({ context }) => context,
        onDone: { target: "duplicates", actions: assign({ fields: ({ event }) => event.output }) },
      },
    },
    duplicates: {
      invoke: {
        src: "cluster",
        input: ({ context }) => context,
        onDone: { target: "scoresAndRoutes", actions: assign({ fields: ({ event }) => event.output }) },
      },
    },
    scoresAndRoutes: {
      invoke: {
        src: "scoreAndRoute",
        input: ({ context }) => context,
        onDone: { target: "routed", actions: assign({ scored: ({ event }) => event.output }) },
      },
    },
    routed: { type: "final" },
  },
  output: ({ context }) => reportOf(context),
});
