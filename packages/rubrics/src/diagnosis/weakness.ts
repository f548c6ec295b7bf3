import {
  type Causes,
  Dimension,
  type DimensionScores,
  type Dossier,
  type Lane,
  type RootCause,
  type Weakness,
} from "@ideasmith/protocol";
import { DIMENSIONS } from "./dimensions.ts";
import { scoredIn } from "./totals.ts";

export const WEAK = 40;
export const WEAK_IF_LOWEST = 55;
export const WEAK_THRESHOLD = `score < ${WEAK}, or lowest dimension < ${WEAK_IF_LOWEST}`;

export function weakIn(scores: DimensionScores): Dimension[] {
  const lowest = Math.min(...scoredIn(scores).map(({ score }) => score));
  return Dimension.options.filter((dimension) => {
    const score = scores[dimension];
    return score === null || score < WEAK || (score === lowest && score < WEAK_IF_LOWEST);
  });
}

/** What the rules go by, before any judge. */
export interface Facts extends Pick<Dossier, "grounds" | "insights"> {
  scores: DimensionScores;
  causes: Causes;
  lane: Lane;
}

export interface Settled {
  cause: RootCause;
  by: Weakness["decided_by"];
  because: string;
}

/** The root cause, where no judge is needed to say. */
export function settledCause(dimension: Dimension, { scores, causes, grounds, insights }: Facts): Settled | undefined {
  const gap = (by: Settled["by"], because: string): Settled => ({ cause: "knowledge-gap", by, because });
  if (scores[dimension] === null) return gap("no-score", "It has no score, so nothing is known for or against it.");
  const named = causes[dimension];
  if (named) return { cause: named, by: "flag", because: `You classed it as ${named}.` };
  if (insights !== null) return undefined;
  const own = grounds[dimension];
  if (!own)
    return gap(
      "thin-evidence",
      `Nothing stands behind its score: no fresh market insight, and none of its files (${DIMENSIONS[dimension].files.join(", ")}).`,
    );
  if (own.pages && own.pages.length < 2)
    return gap("thin-evidence", "Its score rests on fewer than two sources, and on no fresh market insight.");
  return undefined;
}

export const scoreFact = (dimension: Dimension, { scores }: Pick<Facts, "scores">): string =>
  `dimension_scores.${dimension} = ${scores[dimension]}`;

/** A weakness as the rules alone can describe it. */
export function unjudgedWeakness(dimension: Dimension, { cause, by, because }: Settled, facts: Facts): Weakness {
  const score = facts.scores[dimension];
  const usual = DIMENSIONS[dimension].usualFailure[facts.lane];
  return {
    dimension,
    score,
    root_cause_type: cause,
    root_cause_description: because,
    failure_mode: `Generic, for ${facts.lane.toUpperCase()} ideas${score === null ? "" : ` with a score like ${score}`}: ${usual}`,
    source_value_cited: scoreFact(dimension, facts),
    generic: true,
    decided_by: by,
  };
}
