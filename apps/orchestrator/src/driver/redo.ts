import { setImmediate } from "node:timers/promises";
import {
  answeredTries,
  type Estimate,
  type JobRequest,
  keyOf,
  type ModelChoices,
  modelCallsOf,
  type Redo,
  type RunState,
  spendOn,
} from "@ideasmith/protocol";
import { estimateCost, inCents, labelOf, type PriceList, required } from "@ideasmith/rubrics";
import { type Effects, never } from "../effects.ts";
import { playJob } from "../jobs.ts";
import { findReply, Step } from "./stored-steps.ts";

/** As if the model had put it in other words, so that no step which rests on its prose fits any longer. */
const reworded = <Output>(output: Output): Output =>
  JSON.parse(JSON.stringify(output), (_, value: unknown) =>
    typeof value === "string" && /[^!-~]/.test(value) ? `${value} …` : value,
  );

/** Plays today's machine on the stored results, with no call and no record, and gives the tasks that it reuses. */
async function findReused(state: RunState, request: JobRequest): Promise<Set<string>> {
  const reused = new Set<string>();
  const answered = answeredTries(state);
  const effects: Effects = {
    state,
    async perform(id, task) {
      const step = new Step(id, task);
      const settled = step.settledIn(state);
      if (settled?.made) reused.add(id);
      if (settled) return settled.value;
      // The result of a try whose `queued` line is damaged counts again as soon as that is queued.
      const orphaned = state.orphaned.findLast((record) => record.task === id && record.type === "result");
      const kept = orphaned?.type === "result" && step.outputOf(orphaned.outcome);
      const earlier = answered.find(({ queued }) => queued.task === id) ?? answered.find((made) => step.fits(made));
      const standIn = step.outputOf(earlier?.outcome);
      return kept || (standIn ? reworded(standIn) : never());
    },
    note: async () => {},
    consult: async (question) => findReply(state, question) ?? never(),
  };
  const over = new AbortController();
  // A machine that fails here has reused what it has reused. The real run reports the failure.
  playJob(effects, request, over.signal).catch(() => {});
  // Nothing in it waits for I/O, so by the next turn of the event loop it has come as far as it can.
  await setImmediate();
  over.abort();
  return reused;
}

/** The stored results that no longer fit, and that no go-ahead has named yet. */
export async function findRedo(state: RunState): Promise<Redo | undefined> {
  const stored = answeredTries(state).filter(({ queued }) => !state.outdated.has(keyOf(queued)));
  if (!state.requested || stored.length === 0) return undefined;
  const reused = await findReused(state, state.requested.request);
  const tries = stored.filter(({ queued }) => !reused.has(queued.task));
  if (tries.length === 0) return undefined;
  const labels = tries.map(labelOf);
  const { calls, usd } = spendOn(tries.filter(({ queued }) => queued.attempt));
  return {
    tries: tries.map(({ queued }) => keyOf(queued)),
    steps: [...new Set(labels)].map((label) => ({ label, count: labels.filter((one) => one === label).length })),
    calls,
    usd,
  };
}

/** The whole plan, and on top of it what was paid for results that it cannot use. */
export function estimateRun(state: RunState, casting: ModelChoices, priceOf: PriceList, redo?: Redo): Estimate {
  const { request } = required(state.requested, "the request");
  const { calls, maxCalls, usd, maxUsd } = estimateCost(request, casting, priceOf);
  const outdated = new Set([...state.outdated, ...(redo?.tries ?? [])]);
  const lost = spendOn(modelCallsOf(state).filter(({ queued }) => outdated.has(keyOf(queued))));
  const plus = (dollars: number): number => inCents(dollars + (lost.usd ?? 0));
  return {
    calls: calls + lost.calls,
    maxCalls: maxCalls + lost.calls,
    usd: usd && { low: plus(usd.low), high: plus(usd.high) },
    maxUsd: maxUsd === null ? null : plus(maxUsd),
  };
}
