import {
  type CapWishes,
  type Casting,
  InputError,
  type JobRequest,
  type ModelWishes,
  type Plan,
  type Terms,
  type Wishes,
} from "@ideasmith/protocol";
import { castingOf, estimateOf, type PriceList } from "@ideasmith/rubrics";

/** An orchestrator's own settings. A message can choose other models, but never a price. */
export interface Policy {
  defaultModel: string;
  wishes: ModelWishes;
  priceOf: PriceList;
  /** The go-ahead for a published request that brings no cap. */
  standingMaxUsd?: number | undefined;
  /** No message gets a higher cap. */
  ceiling?: CapWishes;
}

/** A model without a price would slip past a ceiling in dollars, so only the orchestrator's own settings may name one. */
function refuseUnpriced(casting: Casting, policy: Policy): void {
  const own = Object.values(castingOf(policy.defaultModel, policy.wishes)).map(({ model }) => model);
  const unpriced = Object.values(casting).find(({ model }) => !policy.priceOf(model) && !own.includes(model));
  if (!unpriced) return;
  throw new InputError(
    `${unpriced.model} has no known price, so the orchestrator cannot hold it to its limit in dollars.`,
    {
      hint: "Give its price in the orchestrator's settings.",
    },
  );
}

/** An evaluator that was set apart from the judge changes only where it is named. */
function keptApart(before: Terms | undefined, { models }: ModelWishes): ModelWishes {
  const { judge, evaluator } = before?.casting ?? {};
  return judge?.model === evaluator?.model || models?.evaluator ? {} : { models: { evaluator } };
}

/** What the wishes leave open stays as it was agreed `before`, or else takes its default. */
export function planOf(request: JobRequest, wishes: Wishes, policy: Policy, before?: Terms): Plan {
  const { ceiling = {} } = policy;
  const casting = castingOf(
    policy.defaultModel,
    policy.wishes,
    { models: before?.casting },
    wishes,
    keptApart(before, wishes),
  );
  if (ceiling.maxUsd !== undefined) refuseUnpriced(casting, policy);
  const estimate = estimateOf(request, casting, policy.priceOf);
  const maxCalls = wishes.maxCalls ?? before?.cap?.maxCalls ?? estimate.maxCalls;
  const maxUsd = wishes.maxUsd ?? before?.cap?.maxUsd ?? estimate.maxUsd ?? ceiling.maxUsd ?? null;
  const cap = {
    maxCalls: Math.min(maxCalls, ceiling.maxCalls ?? maxCalls),
    maxUsd: maxUsd === null ? null : Math.min(maxUsd, ceiling.maxUsd ?? maxUsd),
  };
  return { request, casting, cap, estimate };
}
