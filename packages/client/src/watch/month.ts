import { type CapOptions, InputError, type Plan } from "@ideasmith/protocol";
import { dollars } from "@ideasmith/reports";
import { sum } from "@ideasmith/rubrics";
import type { WatchState } from "@ideasmith/workspace";

export type WatchedRun = WatchState["runs"][number];

export const unpricedMonth = (): InputError =>
  new InputError("A model has no known price, so a monthly cap in dollars cannot be held.", {
    code: "unpriced-model",
    hint: 'Give its price under "prices" in ideasmith.yaml. Or cap the month and each run in calls, and give no cap in dollars.',
  });

/** The plan's cap within what the other runs have left of the month, or why there is no room for it. */
export function capWithin(
  { cap, estimate }: Plan,
  month: CapOptions,
  others: readonly WatchedRun[],
  now: Date,
): CapOptions | string {
  const thisMonth = others.filter(({ at, over }) => !over || at.startsWith(now.toISOString().slice(0, 7)));
  const calls = (month.maxCalls ?? Number.POSITIVE_INFINITY) - sum(thisMonth.map((run) => run.calls));
  const usd = (month.maxUsd ?? Number.POSITIVE_INFINITY) - sum(thisMonth.map((run) => run.usd));
  if (month.maxUsd !== undefined && (!estimate.usd || cap.maxUsd === null)) throw unpricedMonth();
  if (calls < Math.min(estimate.calls, cap.maxCalls))
    return `it may take ${estimate.calls} calls, and the month has ${calls} left`;
  if (estimate.usd && usd < Math.min(estimate.usd.high, cap.maxUsd ?? usd))
    return `it may cost ${dollars(estimate.usd.high)}, and the month has ${dollars(usd)} left`;
  return {
    maxCalls: Math.min(cap.maxCalls, calls),
    maxUsd: cap.maxUsd === null ? undefined : Math.min(cap.maxUsd, usd),
  };
}
