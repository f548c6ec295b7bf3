import {
  costOf,
  type Effort,
  type Estimate,
  type JobRequest,
  type KindOf,
  type ModelChoices,
  NO_USAGE,
  type Price,
  type Seat,
} from "@ideasmith/protocol";
import { chainCalls, diagnosisCalls } from "./diagnosis/calls.ts";
import { discoveryCalls } from "./discovery/calls.ts";
import { evalCalls } from "./eval/calls.ts";
import { forgeCalls } from "./forge/calls.ts";
import { sum } from "./lists.ts";

export type PriceList = (model: string) => Price | null;

type ModelTask = KindOf<"contender" | "judge">;

/** Tokens in a typical prompt, without the user's own text, and in its reply. The forge's are the example run's, with a fifth added. */
const TOKENS: Record<ModelTask, { prompt: number; reply: number }> = {
  intake: { prompt: 900, reply: 120 },
  variant: { prompt: 1_000, reply: 400 },
  opening: { prompt: 1_300, reply: 300 },
  rebuttal: { prompt: 1_600, reply: 200 },
  reading: { prompt: 3_400, reply: 450 },
  "carry-forward": { prompt: 1_500, reply: 400 },
  critique: { prompt: 3_000, reply: 1_000 },
  "final-amendment": { prompt: 3_000, reply: 950 },
  "closing-check": { prompt: 1_200, reply: 150 },
  "search-plan": { prompt: 1_000, reply: 450 },
  findings: { prompt: 5_500, reply: 700 },
  "second-source": { prompt: 3_500, reply: 100 },
  recall: { prompt: 600, reply: 300 },
  ideas: { prompt: 2_200, reply: 1_300 },
  duplicates: { prompt: 4_000, reply: 200 },
  rating: { prompt: 3_500, reply: 1_600 },
  "dimension-score": { prompt: 1_300, reply: 120 },
  "root-cause": { prompt: 2_500, reply: 300 },
  pivots: { prompt: 2_500, reply: 700 },
  "concern-check": { prompt: 2_000, reply: 250 },
  review: { prompt: 1_400, reply: 250 },
  revision: { prompt: 1_300, reply: 300 },
  pick: { prompt: 2_500, reply: 120 },
  comparison: { prompt: 1_000, reply: 120 },
  "naming-check": { prompt: 3_000, reply: 60 },
  "repair-check": { prompt: 700, reply: 100 },
};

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

export interface Calls {
  kind: ModelTask;
  seat: Seat;
  count: number;
  /** Many runs need none of these, so the low end of the cost leaves them out. */
  perhaps?: boolean;
}

export const plannedCalls = (request: JobRequest): Calls[] => allCallsOf(request).filter(({ count }) => count > 0);

function allCallsOf(request: JobRequest): Calls[] {
  switch (request.kind) {
    case "forge":
      return forgeCalls(request);
    case "discover":
      return discoveryCalls(request);
    case "diagnose":
      return diagnosisCalls(request);
    case "run":
      return chainCalls(request);
    case "eval":
      return evalCalls(request);
  }
}

/** The user's own text that most prompts of the job repeat. */
function givenIn(request: JobRequest): unknown {
  switch (request.kind) {
    case "forge":
      return [request.idea, request.constraints, ...(request.evidence?.findings.map(({ claim }) => claim) ?? [])];
    case "discover":
      return [request.focus, request.constraints, request.scopes[0]?.profile];
    case "diagnose":
      return request.idea;
    case "run":
      return [request.diagnosis.idea, request.forge.constraints];
    case "eval":
      return [request.ideas[0]?.idea, request.forge.constraints];
  }
}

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
  const given = bytesOf(givenIn(request)) / BYTES_PER_TOKEN;
  const range = { low: 0, high: 0 };
  const calls = plannedCalls(request);
  let dearest = 0;
  for (const { kind, seat, count, perhaps } of calls) {
    const { model, effort } = casting[seat];
    const price = priceOf(model);
    if (!price) return { usd: null, maxUsd: null };
    const inputTokens = TOKENS[kind].prompt + given;
    for (const end of perhaps ? (["high"] as const) : (["low", "high"] as const)) {
      range[end] +=
        count * costOf({ ...NO_USAGE, inputTokens, outputTokens: TOKENS[kind].reply + THINKING[effort][end] }, price);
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
