import {
  type Casting,
  costOf,
  type Effort,
  type Estimate,
  type ForgeRequest,
  NO_USAGE,
  PANEL_SEATS,
  type Price,
  type Seat,
  type TaskKind,
} from "@ideasmith/protocol";
import { BRACKETS, seedingsOf } from "./forge/bracket.ts";

export type PriceList = (model: string) => Price | null;

/** Tokens in a typical prompt, without the idea itself, and in its reply: the example run's, with a fifth added. */
const TOKENS: Record<TaskKind, { prompt: number; reply: number }> = {
  intake: { prompt: 900, reply: 120 },
  variant: { prompt: 1_000, reply: 400 },
  opening: { prompt: 1_300, reply: 300 },
  rebuttal: { prompt: 1_600, reply: 200 },
  reading: { prompt: 3_400, reply: 450 },
  "carry-forward": { prompt: 1_500, reply: 400 },
  critique: { prompt: 3_000, reply: 1_000 },
  "final-amendment": { prompt: 3_000, reply: 950 },
  "closing-check": { prompt: 1_200, reply: 150 },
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

/** What a call costs if every byte sent is a token written to the cache, and the reply runs to its limit. */
export function worstCaseUsd(sent: unknown, maxTokens: number, price: Price): number {
  const dearest = { ...price, input: Math.max(price.input, price.cacheWrite ?? 0) };
  return costOf({ ...NO_USAGE, inputTokens: MOST_FIXED_TOKENS + bytesOf(sent), outputTokens: maxTokens }, dearest);
}

interface Calls {
  kind: TaskKind;
  seat: Seat;
  count: number;
}

/** Every call of a forge that needs no repair and no second request. */
export function callsOf({ mode, judging, panel }: ForgeRequest): Calls[] {
  const matches = BRACKETS[mode].length;
  const readings = judging === "both-orders" ? 2 : 1;
  return [
    { kind: "intake", seat: "intake", count: 1 },
    { kind: "variant", seat: "contender", count: seedingsOf(mode).length },
    { kind: "opening", seat: "contender", count: 2 * matches },
    { kind: "rebuttal", seat: "contender", count: 2 * matches },
    { kind: "reading", seat: "judge", count: readings * (panel ? matches - 1 : matches) },
    ...(panel ? PANEL_SEATS.map((seat): Calls => ({ kind: "reading", seat, count: readings })) : []),
    { kind: "carry-forward", seat: "contender", count: matches },
    { kind: "critique", seat: "judge", count: 1 },
    { kind: "final-amendment", seat: "contender", count: 1 },
    { kind: "closing-check", seat: "judge", count: readings },
  ];
}

/** Rounds up to a cent, past the noise of binary fractions. */
export const inCents = (usd: number): number => Math.ceil(Number((usd * 100).toFixed(6))) / 100;

function costRange(request: ForgeRequest, casting: Casting, priceOf: PriceList): Estimate["usd"] {
  const given = bytesOf([request.idea, request.constraints]) / BYTES_PER_TOKEN;
  const range = { low: 0, high: 0 };
  for (const { kind, seat, count } of callsOf(request)) {
    const price = priceOf(casting[seat].model);
    if (!price) return null;
    for (const end of ["low", "high"] as const) {
      const outputTokens = TOKENS[kind].reply + THINKING[casting[seat].effort][end];
      range[end] += count * costOf({ ...NO_USAGE, inputTokens: TOKENS[kind].prompt + given, outputTokens }, price);
    }
  }
  return { low: inCents(range.low), high: inCents(range.high) };
}

/** `maxCalls` and `maxUsd` are the cap that a go-ahead gets where it names none. */
export function estimateOf(request: ForgeRequest, casting: Casting, priceOf: PriceList): Estimate {
  const calls = callsOf(request).reduce((sum, { count }) => sum + count, 0);
  const usd = costRange(request, casting, priceOf);
  return { calls, maxCalls: Math.ceil((calls * 4) / 3), usd, maxUsd: usd && inCents(usd.high * 1.5) };
}
