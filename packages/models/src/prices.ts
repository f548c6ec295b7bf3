import { LOCAL_MODEL, type Price } from "@ideasmith/protocol";
import type { PriceList } from "@ideasmith/rubrics";

export const DEFAULT_MODEL = "claude-opus-5-5";

const CACHE_WRITE_FACTOR = 1.25;

/** Anthropic's list prices as of December 2026. */
const KNOWN: Record<string, Price> = {
  "claude-opus-5-5": { input: 4, output: 20, cacheRead: 0.2 },
  "claude-sonnet-5-5": { input: 2, output: 10, cacheRead: 0.1 },
  "claude-haiku-5-5": { input: 0.1, output: 0.5, cacheRead: 0.01 },
  [LOCAL_MODEL]: { input: 0, output: 0 },
};

/** An unknown price is null, never zero. */
export function priceList(overrides: Record<string, Price> = {}): PriceList {
  const prices = new Map(Object.entries({ ...KNOWN, ...overrides }));
  return (model) => {
    const price = prices.get(model);
    return price ? { cacheWrite: price.input * CACHE_WRITE_FACTOR, ...price } : null;
  };
}
