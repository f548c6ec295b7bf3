import {
  type CapOptions,
  InputError,
  type JobRequest,
  type ModelOptions,
  type Plan,
  type Redo,
  type RunOptions,
  type RunState,
  spendOf,
  type Terms,
} from "@ideasmith/protocol";
import { chooseModels, estimateCost, type PriceList, plannedCalls } from "@ideasmith/rubrics";
import { estimateRun } from "./driver/redo.ts";

/** An orchestrator's own settings. A message can choose other models, but never a price. */
export interface Policy {
  defaultModel: string;
  options: ModelOptions;
  priceOf: PriceList;
  /** The go-ahead for a published request that brings no cap. */
  standingMaxUsd?: number | undefined;
  /** No message gets a higher cap. */
  ceiling?: CapOptions;
}

const IN_CALLS = "cap the run in calls, and give no cap in dollars";

export const unpricedError = (model: string): InputError =>
  new InputError(`${model} has no known price, so a cap in dollars cannot be held.`, {
    code: "unpriced-model",
    model,
    hint: `Give its price under "prices" in ideasmith.yaml, which is 0 for a free server. Or ${IN_CALLS}.`,
  });

/** Why the run's total in dollars cannot be known, if it cannot. */
function whyUncountable(
  { request, casting }: Pick<Plan, "request" | "casting">,
  policy: Policy,
  run?: RunState,
): InputError | undefined {
  const unpriced = plannedCalls(request)
    .map(({ seat }) => casting[seat].model)
    .find((model) => !policy.priceOf(model));
  if (unpriced !== undefined) return unpricedError(unpriced);
  if (!run || spendOf(run).usd !== null) return undefined;
  return new InputError("Some of this run's calls had no known price, so a cap in dollars cannot be held.", {
    code: "unpriced-model",
    hint: `Instead, ${IN_CALLS}.`,
  });
}

/** An evaluator that was set apart from the judge changes only where it is named. */
function keptApart(before: Terms | undefined, { models }: ModelOptions): ModelOptions {
  const { judge, evaluator } = before?.casting ?? {};
  return judge?.model === evaluator?.model || models?.evaluator ? {} : { models: { evaluator } };
}

/** What the options leave open stays as it was agreed for the `run`, or else takes its default. */
export function makePlan(request: JobRequest, options: RunOptions, policy: Policy, run?: RunState, redo?: Redo): Plan {
  const { ceiling = {} } = policy;
  const before = run?.terms;
  const sources = [policy.options, { models: before?.casting }, options, keptApart(before, options)];
  const casting = chooseModels(policy.defaultModel, ...sources);
  const estimate = run
    ? estimateRun(run, casting, policy.priceOf, redo)
    : estimateCost(request, casting, policy.priceOf);
  const wantedCalls = options.maxCalls ?? before?.cap?.maxCalls ?? estimate.maxCalls;
  const maxCalls = Math.min(wantedCalls, ceiling.maxCalls ?? wantedCalls);

  const refusal = whyUncountable({ request, casting }, policy, run);
  if (refusal) {
    // A cap in calls that is named now takes the place of one in dollars that was agreed before.
    const agreed = options.maxCalls === undefined ? before?.cap?.maxUsd : null;
    if (typeof (options.maxUsd ?? ceiling.maxUsd ?? agreed) === "number") throw refusal;
    return { request, casting, cap: { maxCalls, maxUsd: null }, estimate, redo };
  }
  const wantedUsd = options.maxUsd ?? before?.cap?.maxUsd ?? estimate.maxUsd ?? 0;
  const maxUsd = Math.min(wantedUsd, ceiling.maxUsd ?? wantedUsd);
  return { request, casting, cap: { maxCalls, maxUsd }, estimate, redo };
}
