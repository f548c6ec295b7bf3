import type { Settings, Wiring } from "@ideasmith/client";
import { CONTENDER_QUESTIONS } from "@ideasmith/contender-agent";
import { JUDGE_QUESTIONS } from "@ideasmith/judge-agent";
import { askingHandlers, priceList } from "@ideasmith/models";
import { createOrchestrator, type Policy } from "@ideasmith/orchestrator";
import { DEFAULT_MODEL } from "@ideasmith/protocol";
import { gitHubAccess, loadNotices, openResearch } from "@ideasmith/research-agent";
import type { AnyAgent } from "@ideasmith/runtime";

export const policyOf = ({ defaultModels, file }: Settings): Policy => ({
  defaultModel: DEFAULT_MODEL,
  options: defaultModels,
  priceOf: priceList(file.prices),
});

export const WIRING: Wiring = {
  orchestrator: (stores, settings, log) => createOrchestrator({ ...stores, policy: policyOf(settings), log }),
  agents(models, settings) {
    const { handlers, survey, close } = openResearch(settings.research);
    const agents: AnyAgent[] = [
      { role: "contender", handlers: askingHandlers<"contender">(models, CONTENDER_QUESTIONS) },
      { role: "judge", handlers: askingHandlers<"judge">(models, JUDGE_QUESTIONS) },
      { role: "research", handlers, about: survey },
    ];
    return { agents, research: { survey, lookUp: (query, signal) => handlers.lookup(query, null, signal) }, close };
  },
  canOpenIssues: (env) => gitHubAccess(env).token !== undefined,
  sendNotice: async (notice, to, env) => (await loadNotices()).deliver(notice, to, env),
};
