import type { Scope } from "@ideasmith/protocol";
import { LookupBudget } from "@ideasmith/rubrics";
import { branch, defineMachine, END } from "../machine.ts";
import { surveySources } from "../research/research-steps.ts";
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

export const discoveryMachine = defineMachine("discovery", {
  start: (input: DiscoveryStart): DiscoveryContext => ({
    ...input,
    sources: [],
    failures: [],
    budget: new LookupBudget(),
    targets: input.request.scopes.map(toTarget),
    scored: [],
  }),
  guards: { "a source worked": (context) => hasLiveResearch(context) },
  states: ({ step }) => ({
    research: step([surveySources, planSearches, researchTargets], "researched"),
    researched: branch({ "a source worked": "ideas" }, "fallBackOnMemory"),
    fallBackOnMemory: step([recall], "ideas"),
    ideas: step([propose, seekSecondSources, cluster, scoreAndRoute], "routed"),
    routed: END,
  }),
  output: (context) => ({ report: buildReport(context) }),
});
