import { type RunState, type Try, triesOf } from "./run-state.ts";
import { costOf, NO_USAGE, type Spend, type Usage } from "./spend.ts";
import type { Role } from "./terms.ts";

/** The tries that a cap counts. A lookup is held to its source's budget instead. */
export const modelCallsOf = (state: RunState): Try[] => triesOf(state).filter(({ queued }) => queued.attempt);

/** Undefined where no reply has been seen, and null where one came without its usage. */
const usageOf = ({ outcome }: Try): Usage | null | undefined =>
  outcome && "usage" in outcome ? outcome.usage : undefined;

const hasReply = (made: Try): boolean => usageOf(made) !== undefined;

/** Whether the provider may bill the try: a request of it went out, and was not turned away. */
export const isCall = (made: Try): boolean =>
  hasReply(made) || made.outcome?.status === "broken" || made.requests.sent > made.requests.unbilled;

/** What a call cost or, where no server has said, all that was reserved for it. */
export function usdOf(made: Try): number {
  const [usage, { price, worstUsd }] = [usageOf(made), made.queued];
  return usage && price ? costOf(usage, price) : worstUsd;
}

const totalUsd = (calls: Try[]): number => Number(calls.reduce((sum, made) => sum + usdOf(made), 0).toFixed(6));

export function spendOn(calls: Try[]): Spend {
  const usages = calls.map((made) => usageOf(made) ?? NO_USAGE);
  return {
    calls: calls.length,
    inputTokens: usages.reduce((sum, one) => sum + one.inputTokens + one.cacheReadTokens + one.cacheWriteTokens, 0),
    outputTokens: usages.reduce((sum, one) => sum + one.outputTokens, 0),
    usd: calls.every(({ queued }) => queued.price) ? totalUsd(calls) : null,
    reservedUsd: totalUsd(calls.filter((made) => !usageOf(made))),
    repairs: calls.filter(({ outcome }) => outcome?.status === "invalid").length,
    broken: calls.filter((made) => !hasReply(made)).length,
  };
}

/** Calls whose `queued` line is damaged were made all the same. Each counts as much as the dearest that is known. */
export function countOrphaned(state: RunState): { calls: number; usd: number } {
  const { size } = new Set(state.orphaned.flatMap((one) => (one.role === "research" ? [] : `${one.task}.${one.try}`)));
  const dearest = modelCallsOf(state).reduce((most, { queued }) => Math.max(most, queued.worstUsd), 0);
  return { calls: size, usd: size * dearest };
}

/** Every call that has left the machine, with those in flight. */
export function spendOf(state: RunState): Spend {
  const spend = spendOn(modelCallsOf(state).filter(isCall));
  if (state.orphaned.length === 0) return spend;
  const { calls, usd } = countOrphaned(state);
  return {
    ...spend,
    calls: spend.calls + calls,
    usd: spend.usd === null ? null : spend.usd + usd,
    reservedUsd: (spend.reservedUsd ?? 0) + usd,
  };
}

/** Without the calls in flight, so that it only ever grows. */
export const settledSpendOf = (state: RunState): Spend =>
  spendOn(modelCallsOf(state).filter((made) => made.outcome && isCall(made)));

/** Only the calls that were answered: the work that was done, without what interruptions cost. */
export const answeredSpendOf = (state: RunState): Spend => spendOn(modelCallsOf(state).filter(hasReply));

/** The models whose replies the run rests on, in one role or in all. */
export function modelsOf(state: RunState, role?: Role): string[] {
  const names = modelCallsOf(state).flatMap(({ outcome, ...made }) =>
    outcome?.status === "ok" && (!role || made.role === role) ? [outcome.model] : [],
  );
  return [...new Set(names)].sort();
}
