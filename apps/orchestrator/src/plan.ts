import type { ForgeRequest, ModelWishes, Plan, Submission, Terms, Wishes } from "@ideasmith/protocol";
import { castingOf, DEFAULT_AXES, estimateOf, type PriceList } from "@ideasmith/rubrics";

/** An orchestrator's own settings. A message can choose other models, but never a price. */
export interface Policy {
  defaultModel: string;
  wishes: ModelWishes;
  priceOf: PriceList;
}

export function requestOf(submission: Submission): ForgeRequest {
  const { idea, mode = "full", panel = false, force = false, constraints = [], axes = [...DEFAULT_AXES] } = submission;
  const judging = submission.judging ?? (mode === "full" ? "both-orders" : "single");
  return { kind: "forge", idea, mode, judging, panel, force, constraints, language: submission.language ?? null, axes };
}

/** What the wishes leave open stays as it was agreed `before`, or else takes its default. */
export function planOf(request: ForgeRequest, wishes: Wishes, policy: Policy, before?: Terms): Plan {
  const casting = castingOf(policy.defaultModel, policy.wishes, { models: before?.casting }, wishes);
  const estimate = estimateOf(request, casting, policy.priceOf);
  const cap = {
    maxCalls: wishes.maxCalls ?? before?.cap?.maxCalls ?? estimate.maxCalls,
    maxUsd: wishes.maxUsd ?? before?.cap?.maxUsd ?? estimate.maxUsd,
  };
  return { request, casting, cap, estimate };
}
