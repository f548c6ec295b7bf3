import { type RunState, type Try, triesOf } from "./run-state.ts";
import { costOf, type Spend } from "./spend.ts";
import { TASKS } from "./tasks.ts";
import type { Role } from "./terms.ts";

/** What a try has cost at the price it was queued under: nothing until it settles, or with no known price. */
export function settledUsd({ queued, outcome }: Try): number {
  return outcome && outcome.status !== "blocked" && queued.price ? costOf(outcome.usage, queued.price) : 0;
}

/** The tries that a cap counts. A lookup is held to its source's budget instead. */
export const modelCallsOf = (state: RunState): Try[] => triesOf(state).filter(({ queued }) => queued.attempt);

export function spendOf(state: RunState): Spend {
  const spend: Spend = { calls: 0, inputTokens: 0, outputTokens: 0, usd: 0, repairs: 0, broken: 0 };
  for (const made of modelCallsOf(state)) {
    const { outcome, queued } = made;
    if (!outcome || outcome.status === "blocked") continue;
    const { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens } = outcome.usage;
    spend.calls += 1;
    spend.inputTokens += inputTokens + cacheReadTokens + cacheWriteTokens;
    spend.outputTokens += outputTokens;
    spend.usd = spend.usd === null || !queued.price ? null : spend.usd + settledUsd(made);
    if (outcome.status === "invalid") spend.repairs += 1;
    if (outcome.status === "broken") spend.broken += 1;
  }
  return { ...spend, usd: spend.usd === null ? null : Number(spend.usd.toFixed(6)) };
}

/** The models whose replies the run rests on, in one role or in all. */
export function modelsOf(state: RunState, role?: Role): string[] {
  const names = modelCallsOf(state).flatMap(({ queued, outcome }) =>
    outcome?.status === "ok" && (!role || TASKS[queued.kind].role === role) ? [outcome.model] : [],
  );
  return [...new Set(names)].sort();
}
