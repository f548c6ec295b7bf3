import type { ArmComparison, Comparison, Preference, Rate } from "@ideasmith/protocol";

const Z = 1.959964;

export function rateOf(count: number, of: number): Rate {
  const centre = (count + Z ** 2 / 2) / (of + Z ** 2);
  const reach = (Z * Math.sqrt((count * (of - count)) / of + Z ** 2 / 4)) / (of + Z ** 2);
  return { count, of, low: Math.max(0, centre - reach), high: Math.min(1, centre + reach) };
}

export function findingOf({ low, high }: Rate): Comparison["finding"] {
  if (low > 0.5) return "better";
  return high < 0.5 ? "worse" : "not shown";
}

/** How a text fared that stood first as A, and then as B. */
export function outcomeOf(asA: Preference, asB: Preference): Pick<ArmComparison, "outcome" | "split"> {
  if (asA === "a" && asB === "b") return { outcome: "win", split: false };
  if (asA === "b" && asB === "a") return { outcome: "loss", split: false };
  return { outcome: "tie", split: asA !== "neither" || asB !== "neither" };
}
