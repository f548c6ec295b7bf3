import { z } from "zod";

const Count = z.int().min(0);

/** `inputTokens` leaves out the tokens read from or written to a prompt cache. */
export const Usage = z.object({
  inputTokens: Count,
  outputTokens: Count,
  cacheReadTokens: Count,
  cacheWriteTokens: Count,
});
export type Usage = z.infer<typeof Usage>;

export const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 };

/** USD for a million tokens. */
export const Price = z.strictObject({
  input: z.number().min(0),
  output: z.number().min(0),
  cacheRead: z.number().min(0).optional(),
  cacheWrite: z.number().min(0).optional(),
});
export type Price = z.infer<typeof Price>;

export const Spend = z.object({
  calls: Count,
  inputTokens: Count,
  outputTokens: Count,
  /** The most that the calls have cost. Null once any had no known price. */
  usd: z.number().nullable(),
  /** The part of `usd` that no server confirmed. Such a call counts at all that was reserved for it. */
  reservedUsd: z.number().optional(),
  /** Calls whose reply could not be used. */
  repairs: Count,
  /** Calls that were sent, and whose reply has not been seen. */
  broken: Count,
});
export type Spend = z.infer<typeof Spend>;

export const Estimate = z.object({
  calls: Count,
  maxCalls: Count,
  usd: z.object({ low: z.number(), high: z.number() }).nullable(),
  maxUsd: z.number().nullable(),
});
export type Estimate = z.infer<typeof Estimate>;

export function costOf(usage: Usage, price: Price): number {
  const perMillion =
    usage.inputTokens * price.input +
    usage.outputTokens * price.output +
    usage.cacheReadTokens * (price.cacheRead ?? price.input) +
    usage.cacheWriteTokens * (price.cacheWrite ?? price.input);
  return perMillion / 1e6;
}
