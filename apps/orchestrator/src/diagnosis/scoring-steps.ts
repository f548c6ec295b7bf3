import { Dimension, type Scoring } from "@ideasmith/protocol";
import { forEachDimension, isGap, RESEARCHABLE, required, type TaskOutput } from "@ideasmith/rubrics";
import { gather } from "../research/market-research.ts";
import { type DiagnosisContext, groundsOf, subjectOf } from "./diagnosis-context.ts";

type Found = Pick<DiagnosisContext, "findings" | "failures" | "searched">;

async function withResearch(diagnosis: DiagnosisContext, id: string, dimensions: Dimension[]): Promise<Found> {
  const writtenFrom = diagnosis.request.dossier.findings;
  const more = await gather({ ...diagnosis, ...subjectOf(diagnosis), writtenFrom }, id, dimensions);
  return {
    findings: [...diagnosis.findings, ...more.findings],
    failures: [...diagnosis.failures, ...more.failures],
    searched: [...diagnosis.searched, ...more.searched],
  };
}

export const gatherEvidence = (diagnosis: DiagnosisContext): Promise<Found> =>
  withResearch(diagnosis, "evidence", RESEARCHABLE);

/** With no evidence, no judge is asked: it could only answer from memory. */
async function scoreOf(
  dimension: Dimension,
  id: string,
  diagnosis: DiagnosisContext,
): Promise<TaskOutput<"dimension-score">> {
  const { facts = [] } = groundsOf(dimension, diagnosis) ?? {};
  if (facts.length === 0)
    return {
      score: null,
      rationale: dimension === "founder_market_fit" ? "There is no profile of the founder." : "No evidence was found.",
    };
  return diagnosis.effects.perform(id, {
    kind: "dimension-score",
    input: { ...subjectOf(diagnosis), dimension, facts },
  });
}

export async function score(diagnosis: DiagnosisContext): Promise<{ scoring: Scoring; scored: Scoring }> {
  const all = await Promise.all(
    Dimension.options.map((dimension) => scoreOf(dimension, `score-${dimension}`, diagnosis)),
  );
  const of = (dimension: Dimension): TaskOutput<"dimension-score"> =>
    required(all[Dimension.options.indexOf(dimension)], "a score");
  const scoring = {
    scores: forEachDimension((dimension) => of(dimension).score),
    rationale: forEachDimension((dimension) => of(dimension).rationale),
  };
  return { scoring, scored: scoring };
}

/** Where every search has just failed, another would too. */
export function gapsToResearch({ weak, sources, rescored, scored, searched }: DiagnosisContext): Dimension[] {
  if (rescored || sources.length === 0 || (scored && searched.length === 0)) return [];
  return weak
    .filter(isGap)
    .map(({ dimension }) => dimension)
    .filter((dimension) => RESEARCHABLE.includes(dimension));
}

/** A gap for which nothing new is found, or nothing that settles it, keeps the score that it had. */
export async function closeGaps(
  before: DiagnosisContext,
): Promise<Found & Pick<DiagnosisContext, "scoring" | "rescored">> {
  const gaps = gapsToResearch(before);
  const found = await withResearch(before, "gaps", gaps);
  const after = { ...before, ...found };
  const { scores, rationale } = structuredClone(required(before.scoring, "the scores"));
  const rescore = async (dimension: Dimension): Promise<Dimension[]> => {
    if (groundsOf(dimension, after)?.facts.length === groundsOf(dimension, before)?.facts.length) return [];
    const again = await scoreOf(dimension, `rescore-${dimension}`, after);
    if (again.score === null) return [];
    scores[dimension] = again.score;
    rationale[dimension] = again.rationale;
    return [dimension];
  };
  const rescored = (await Promise.all(gaps.map(rescore))).flat();
  return { ...found, scoring: { scores, rationale }, rescored };
}
