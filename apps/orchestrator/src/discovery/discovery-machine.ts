import type { DiscoveryReport, Scope } from "@ideasmith/protocol";
import { LookupBudget } from "@ideasmith/rubrics";
import { setup } from "xstate";
import { surveySources } from "../research/research-steps.ts";
import { statesOf } from "../states.ts";
import { type DiscoveryContext, type DiscoveryStart, hasLiveResearch, type Target } from "./discovery-context.ts";
import { cluster } from "./duplicates.ts";
import { propose } from "./idea-steps.ts";
import { buildReport } from "./report.ts";
import { planSearches, recall, researchTargets } from "./research-steps.ts";
import { scoreAndRoute } from "./scoring-steps.ts";
import { seekSecondSources } from "./second-sources.ts";

function toTarget(scope: Scope, index: number): Target {
  const id = scope.profile ? `features${index + 1}` : "products";
  return { id, scope, queries: {}, research: [], proposed: [], candidates: [], duplicates: [] };
}

const { step } = statesOf<DiscoveryContext>();

export const discoveryMachine = setup({
  types: { context: {} as DiscoveryContext, input: {} as DiscoveryStart, output: {} as { report: DiscoveryReport } },
  guards: { "a source worked": ({ context }) => hasLiveResearch(context) },
}).createMachine({
  id: "discovery",
  context: ({ input }) => ({
    ...input,
    sources: [],
    failures: [],
    budget: new LookupBudget(),
    targets: input.request.scopes.map(toTarget),
    scored: [],
  }),
  initial: "research",
  states: {
    research: step([surveySources, planSearches, researchTargets], "researched"),
    researched: { always: [{ guard: "a source worked", target: "ideas" }, { target: "fallBackOnMemory" }] },
    fallBackOnMemory: step([recall], "ideas"),
    ideas: step([propose, seekSecondSources, cluster, scoreAndRoute], "routed"),
    routed: { type: "final" },
  },
  output: ({ context }) => ({ report: buildReport(context) }),
});
