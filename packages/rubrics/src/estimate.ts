import {
  answeredTries,
  costOf,
  type Effort,
  type Estimate,
  type JobRequest,
  type ModelChoices,
  NO_USAGE,
  type Price,
  type RunState,
  type Seat,
  settledSpendOf,
} from "@ideasmith/protocol";
import { planFor } from "./jobs.ts";
import { sum } from "./lists.ts";
import type { Calls } from "./plan.ts";
import { required } from "./required.ts";
import { findTask, seatOf, type TaskKind } from "./tasks.ts";

export type PriceList = (model: string) => Price | null;

/** The assumed range of thinking tokens in a call, and the hard limit on its whole output. */
const THINKING: Record<Effort, { low: number; high: number; maxTokens: number }> = {
  low: { low: 0, high: 500, maxTokens: 4_000 },
  medium: { low: 200, high: 1_400, maxTokens: 8_000 },
  high: { low: 500, high: 2_800, maxTokens: 12_000 },
  xhigh: { low: 1_000, high: 6_000, maxTokens: 24_000 },
  max: { low: 2_000, high: 10_000, maxTokens: 32_000 },
};

const BYTES_PER_TOKEN = 3.5;

/** No handler's instructions and reply schema take more tokens than this. */
export const MOST_FIXED_TOKENS = 4_000;

export const maxTokensAt = (effort: Effort): number => THINKING[effort].maxTokens;

const bytesOf = (value: unknown): number => new TextEncoder().encode(JSON.stringify(value)).length;

function worstCaseOf(bytes: number, maxTokens: number, price: Price): number {
  const dearest = { ...price, input: Math.max(price.input, price.cacheWrite ?? 0) };
  return costOf({ ...NO_USAGE, inputTokens: MOST_FIXED_TOKENS + bytes, outputTokens: maxTokens }, dearest);
}

/** What a call costs if every byte sent is a token written to the cache, and the reply runs to its limit. */
export const worstCaseUsd = (sent: unknown, maxTokens: number, price: Price): number =>
  worstCaseOf(bytesOf(sent), maxTokens, price);

export const plannedCalls = (request: JobRequest): (Calls<TaskKind> & { seat: Seat })[] =>
  planFor(request)
    .calls(request)
    .flatMap((calls) => (calls.count > 0 ? { ...calls, seat: seatOf(calls) } : []));

/** Rounds up to a cent, past the noise of binary fractions. */
export const inCents = (usd: number): number => Math.ceil(Number((usd * 100).toFixed(6))) / 100;

/** As many calls as one role makes at once by default. */
const AT_ONCE = 8;

/** The most calls that an interruption can lose: those of one kind that run together. */
function inFlightAtMost(calls: Calls[]): number {
  const ofKind = ({ kind }: Calls): number => sum(calls.map((other) => (other.kind === kind ? other.count : 0)));
  return Math.min(AT_ONCE, Math.max(0, ...calls.map(ofKind)));
}

function inDollars(request: JobRequest, casting: ModelChoices, priceOf: PriceList): Pick<Estimate, "usd" | "maxUsd"> {
  const given = bytesOf(planFor(request).repeatedText(request)) / BYTES_PER_TOKEN;
  const range = { low: 0, high: 0 };
  const calls = plannedCalls(request);
  let dearest = 0;
  for (const { kind, seat, count, perhaps } of calls) {
    const { model, effort } = casting[seat];
    const price = priceOf(model);
    if (!price) return { usd: null, maxUsd: null };
    const { prompt, reply } = required(findTask(kind)?.tokens, `the tokens of ${kind}`);
    const inputTokens = prompt + given;
    for (const end of perhaps ? (["high"] as const) : (["low", "high"] as const)) {
      range[end] += count * costOf({ ...NO_USAGE, inputTokens, outputTokens: reply + THINKING[effort][end] }, price);
    }
    dearest = Math.max(dearest, worstCaseOf(inputTokens * BYTES_PER_TOKEN, maxTokensAt(effort), price));
  }
  const usd = { low: inCents(range.low), high: inCents(range.high) };
  // A lost call counts at its worst case, and the last call still needs room for its own.
  return { usd, maxUsd: inCents(Math.max(usd.high * 1.5, usd.high + (inFlightAtMost(calls) + 1) * dearest)) };
}

/** `maxCalls` and `maxUsd` are the cap that a go-ahead gets where it names none. It has room for one interruption. */
export function estimateCost(request: JobRequest, casting: ModelChoices, priceOf: PriceList): Estimate {
  const planned = plannedCalls(request);
  const calls = sum(planned.map(({ count }) => count));
  const maxCalls = calls + Math.max(Math.ceil(calls / 3), inFlightAtMost(planned));
  return { calls, maxCalls, ...inDollars(request, casting, priceOf) };
}

/** The planned calls, and those that the run has needed besides: repairs, lost calls and second requests. */
export function expectedCalls(state: RunState, request: JobRequest): number {
  const left = new Map<string, number>();
  for (const { kind, count } of plannedCalls(request)) left.set(kind, (left.get(kind) ?? 0) + count);
  for (const { queued } of answeredTries(state)) left.set(queued.kind, (left.get(queued.kind) ?? 0) - 1);
  return settledSpendOf(state).calls + sum([...left.values()].map((count) => Math.max(0, count)));
}
