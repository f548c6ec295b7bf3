import { LOCAL_MODEL, type Price } from "@ideasmith/protocol";
import type { PriceList } from "@ideasmith/rubrics";

const CACHE_WRITE_FACTOR = 1.25;

/** Anthropic's list prices as of December 2026. Where that of a cache read is not known, it counts as input. */
const KNOWN: Record<string, Price> = {
  "claude-fable-5-1": { input: 10, output: 50 },
  "claude-opus-5-6": { input: 4, output: 20 },
  "claude-opus-5-5": { input: 4, output: 20, cacheRead: 0.2 },
  "claude-opus-5": { input: 5, output: 25 },
  "claude-sonnet-5-6": { input: 2, output: 10 },
  "claude-sonnet-5-5": { input: 2, output: 10, cacheRead: 0.1 },
  "claude-sonnet-5": { input: 2, output: 10 },
  "claude-haiku-5-5": { input: 0.1, output: 0.5, cacheRead: 0.01 },
  "claude-haiku-4-5": { input: 1, output: 5 },
  [LOCAL_MODEL]: { input: 0, output: 0 },
};

/** An unknown price is null, never zero. */
export function priceList(overrides: Record<string, Price> = {}): PriceList {
  const prices = new Map(Object.entries({ ...KNOWN, ...overrides }));
  return (model) => {
    // A dated snapshot costs what its model does.
    const price = prices.get(model) ?? prices.get(model.replace(/-\d{8}$/, ""));
    return price ? { cacheWrite: price.input * CACHE_WRITE_FACTOR, ...price } : null;
  };
}
