import { badFile, Dimension, type Dossier, type Lane, type Scoring } from "@ideasmith/protocol";
import {
  cutTo,
  DIMENSIONS,
  dimensionNamed,
  forEachDimension,
  isObject,
  KILLER,
  listed,
  scoredIn,
  totalsOf,
} from "@ideasmith/rubrics";
import { jsonIn } from "../input/read-text.ts";

export function laneNamed(model: unknown): Lane | undefined {
  const name = String(model).trim().toLowerCase();
  return /^b2b/.test(name) ? "b2b" : /^(b2c|prosumer)/.test(name) ? "b2c" : undefined;
}

function numberIn(given: unknown): number | undefined {
  if (typeof given === "number") return given;
  return typeof given === "string" && /^\s*\d+([.,]\d{1,2})?\s*$/.test(given)
    ? Number(given.replace(",", "."))
    : undefined;
}

function scoreIn(given: unknown, key: string, name: string): number | null {
  const value = isObject(given) && "score" in given ? given.score : given;
  if (value === null) return null;
  const score = numberIn(value);
  if (score !== undefined && score >= 0 && score <= 100) return score;
  const shown = cutTo(JSON.stringify(value), 60);
  throw badFile(name, `${name}: the score of ${key} is ${shown}, and must be a number from 0 to 100, or null.`);
}

/** Only `dimension_scores` is needed. Totals are always computed afresh. */
export function scoresIn(text: string, name: string): Scoring & Pick<Dossier, "warnings"> & { lane: Lane | undefined } {
  const file = jsonIn(text, name);
  if (!isObject(file) || !isObject(file.dimension_scores))
    throw badFile(name, `${name} has no "dimension_scores" object.`);
  const given = new Map<Dimension, number | null>();
  const unknown: string[] = [];
  for (const [key, value] of Object.entries(file.dimension_scores)) {
    const dimension = dimensionNamed(key);
    if (!dimension) {
      unknown.push(`"${cutTo(key, 60)}"`);
      continue;
    }
    const score = scoreIn(value, key, name);
    if (given.has(dimension) && given.get(dimension) !== score)
      throw badFile(name, `${name} gives two different scores for ${dimension}.`);
    given.set(dimension, score);
  }

  const scores = forEachDimension((dimension) => given.get(dimension) ?? null);
  const reasons = Object.entries(isObject(file.dimension_rationale) ? file.dimension_rationale : {});
  const stored = numberIn(
    file.final_score ?? (isObject(file.scoring_computation) ? file.scoring_computation.final_score : undefined),
  );
  const { final } = totalsOf(scores);
  return {
    scores,
    rationale: Object.fromEntries(
      reasons.flatMap(([key, reason]) =>
        dimensionNamed(key) && typeof reason === "string" ? [[dimensionNamed(key), reason]] : [],
      ),
    ),
    lane: laneNamed(file.lane) ?? laneNamed(file.business_model),
    warnings: [
      ...(unknown.length > 0
        ? [`scores.json has ${listed(unknown.slice(0, 10))}, which is not one of the six dimensions and is left out.`]
        : []),
      ...(stored !== undefined && Math.abs(stored - final) > 0.5
        ? [`scores.json stores a final score of ${stored}, but the formula gives ${final} for its dimensions.`]
        : []),
    ],
  };
}

const TOP = 3;

/** A `scores.json` as the tools that share the folder write it. */
export function scoresFileOf(
  { scores, rationale }: Scoring,
  about: { slug: string; day: string; lane: Lane; runId: string | null },
): object {
  const { base, floorPenalty, missingDiscount, final, verdict, confidence } = totalsOf(scores);
  const ranked = scoredIn(scores)
    .sort((a, b) => b.score - a.score)
    .map((one) => ({ ...one, reason: rationale[one.dimension] ?? "" }));
  const half = Math.min(TOP, Math.ceil(ranked.length / 2));
  return {
    idea_slug: about.slug,
    scored_at: about.day,
    scoring_stage: "full-validation",
    lane: about.lane,
    dimension_scores: scores,
    dimension_rationale: rationale,
    weights_applied: forEachDimension((dimension) => DIMENSIONS[dimension].weight / 100),
    base_score: Number(base.toFixed(4)),
    floor_penalty: Number(floorPenalty.toFixed(4)),
    missing_discount: Number(missingDiscount.toFixed(4)),
    final_score: final,
    verdict,
    score_confidence: confidence,
    missing_inputs: Dimension.options.filter((dimension) => scores[dimension] === null),
    killer_dimensions: ranked.filter(({ score }) => score < KILLER).map(({ dimension }) => dimension),
    top_strengths: ranked.slice(0, half),
    top_weaknesses: ranked.slice(half).reverse(),
    runId: about.runId,
  };
}
