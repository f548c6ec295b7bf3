import { Dimension, type DimensionScores, type ScoreVerdict } from "@ideasmith/protocol";
import { sum } from "../lists.ts";
import { DIMENSIONS } from "./dimensions.ts";

/** Below this, a dimension is a killer. */
export const KILLER = 25;
const FEWEST_SCORES = 3;

export interface Totals {
  scored: number;
  base: number;
  floorPenalty: number;
  missingDiscount: number;
  /** By the formula that other tools read, which counts a missing score twice. */
  final: number;
  verdict: ScoreVerdict | null;
  confidence: "high" | "medium" | "low";
  /** What a person sees, which a missing score does not lower. Null with too few scores. */
  shown: number | null;
}

function roundHalfToEven(value: number): number {
  // Past the noise of binary fractions, in which a half is seldom exactly a half.
  const exact = Number(value.toFixed(9));
  return exact % 1 === 0.5 ? 2 * Math.round(exact / 2) : Math.round(exact);
}

function verdictAt(final: number): ScoreVerdict {
  if (final >= 75) return "pursue";
  if (final >= 55) return "test";
  return final >= 35 ? "pivot" : "drop";
}

export function scoredIn(scores: DimensionScores): { dimension: Dimension; score: number }[] {
  return Dimension.options.flatMap((dimension) =>
    scores[dimension] === null ? [] : [{ dimension, score: scores[dimension] }],
  );
}

export function totalsOf(scores: DimensionScores): Totals {
  const known = scoredIn(scores);
  const scored = known.length;
  const base = sum(known.map(({ dimension, score }) => score * DIMENSIONS[dimension].weight)) / 100;
  const weights = sum(known.map(({ dimension }) => DIMENSIONS[dimension].weight)) / 100;
  const floorPenalty = known.reduce((penalty, { score }) => penalty * Math.min(1, score / KILLER), 1);
  const missingDiscount = scored / Dimension.options.length;
  const final = roundHalfToEven(base * floorPenalty * missingDiscount);
  const isAssessed = scored >= FEWEST_SCORES;
  return {
    scored,
    base,
    floorPenalty,
    missingDiscount,
    final,
    verdict: isAssessed && scores.demand !== null && scores.distribution !== null ? verdictAt(final) : null,
    confidence: scored === 6 ? "high" : scored >= 4 ? "medium" : "low",
    shown: isAssessed ? roundHalfToEven((base / weights) * floorPenalty) : null,
  };
}
