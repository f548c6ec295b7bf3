import {
  type DiagnosisReport,
  type Dimension,
  modelsOf,
  type Pivot,
  spendOf,
  type Weakness,
} from "@ideasmith/protocol";
import {
  conclusionOf,
  distinctErrors,
  isAddressable,
  listed,
  required,
  scoredIn,
  scoreFact,
  settledCause,
  skippedWarnings,
  slugOf,
  smallModelWarning,
  unjudgedWeakness,
  weakIn,
} from "@ideasmith/rubrics";
import { type DiagnosisContext, factsOf, nameOf, subjectOf } from "./diagnosis-context.ts";
import { gapsToResearch } from "./scoring-steps.ts";

/** A pivot keeps a dimension that scores this much. */
const STRONG = 60;
const FACTS_FOR_A_PIVOT = 10;

/** The score and its reason come last, so that there is always something to cite. */
function citableIn(dimension: Dimension, diagnosis: DiagnosisContext): string[] {
  const facts = factsOf(diagnosis);
  const reason = diagnosis.scored ? undefined : diagnosis.request.dossier.rationale[dimension];
  return [
    ...(facts.grounds[dimension]?.facts ?? []),
    ...(reason ? [`scores.json: dimension_rationale.${dimension} = ${reason}`] : []),
    scoreFact(dimension, facts),
  ];
}

async function analyseOne(dimension: Dimension, diagnosis: DiagnosisContext): Promise<Weakness> {
  const { effects, rescored, weak } = diagnosis;
  const known = weak.find((one) => one.dimension === dimension && !one.generic);
  if (known && !rescored?.includes(dimension)) return known;

  const facts = factsOf(diagnosis);
  const settled = settledCause(dimension, facts);
  const byRule = settled && unjudgedWeakness(dimension, settled, facts);
  // There is nothing to explain in a missing score, and a gap that is about to be researched is explained after that.
  if (byRule && (byRule.score === null || gapsToResearch({ ...diagnosis, weak: [byRule] }).length > 0)) return byRule;

  const { cause, description, failureMode, cited } = await effects.perform(
    `${rescored ? "second-" : ""}cause-${dimension}`,
    {
      kind: "root-cause",
      input: {
        ...subjectOf(diagnosis),
        dimension,
        scores: facts.scores,
        facts: citableIn(dimension, diagnosis),
        insights: facts.insights ?? [],
        settled: settled?.cause ?? null,
      },
    },
  );
  return {
    dimension,
    score: facts.scores[dimension],
    root_cause_type: cause,
    root_cause_description: description,
    failure_mode: failureMode,
    source_value_cited: cited,
    generic: false,
    decided_by: settled?.by ?? "judge",
  };
}

export async function analyse(diagnosis: DiagnosisContext): Promise<{ weak: Weakness[] }> {
  const dimensions = weakIn(factsOf(diagnosis).scores);
  return { weak: await Promise.all(dimensions.map((dimension) => analyseOne(dimension, diagnosis))) };
}

/** The writer is shown no other weakness, so no pivot can answer one. */
export async function proposePivots(diagnosis: DiagnosisContext): Promise<{ pivots: Pivot[] }> {
  const { scores, rationale } = required(diagnosis.scoring, "the scores");
  const weaknesses = diagnosis.weak
    .filter(isAddressable)
    .map(({ dimension, score, root_cause_type, root_cause_description }) => ({
      dimension,
      text: `${nameOf(dimension)}, ${score} of 100, ${root_cause_type}: ${root_cause_description}`,
    }));
  const strengths = scoredIn(scores)
    .filter(({ score }) => score >= STRONG)
    .map(({ dimension, score }) => ({
      dimension,
      text: `${nameOf(dimension)}, ${score} of 100. ${rationale[dimension] ?? ""}`,
    }));
  const facts = scoredIn(scores).flatMap(({ dimension }) =>
    citableIn(dimension, diagnosis).slice(0, FACTS_FOR_A_PIVOT),
  );
  return diagnosis.effects.perform("pivots", {
    kind: "pivots",
    input: { ...subjectOf(diagnosis), weaknesses, strengths, facts },
    fallback: { pivots: [] },
  });
}

export function buildReport(diagnosis: DiagnosisContext): DiagnosisReport {
  const { effects, request, seed, intake, weak, scored, rescored, pivots, findings, searched } = diagnosis;
  const { lane } = subjectOf(diagnosis);
  const dossier = { ...request.dossier, lane, slug: request.dossier.slug ?? slugOf(intake?.name ?? "") };
  const { at } = required(effects.state.requested, "the request");
  const report = conclusionOf({ ...request, idea: seed, dossier }, required(diagnosis.scoring, "the scores"), weak, at);
  const toolErrors = distinctErrors(diagnosis.failures);
  const models = modelsOf(effects.state);
  return {
    ...report,
    assumptions: [
      ...(intake && !request.dossier.lane
        ? [`It is sold to ${lane === "b2b" ? "businesses" : "consumers"} (${lane.toUpperCase()}).`]
        : []),
      ...(intake?.market ? [`Its market: ${intake.market}`] : []),
    ],
    scored,
    rescored: rescored ?? [],
    pivot_options: pivots.map((pivot, index) => ({ pivot_id: `pivot-${index + 1}`, ...pivot })),
    findings,
    toolErrors,
    warnings: [
      ...skippedWarnings(effects.state),
      ...smallModelWarning(models),
      ...(scored && searched.length === 0
        ? ["No research was done, so what only research could show has no score."]
        : []),
      ...(toolErrors.length > 0
        ? [`${listed([...new Set(toolErrors.map(({ source }) => source))])} failed, at least once.`]
        : []),
      ...report.warnings,
    ],
    runId: effects.state.id,
    models,
    spend: spendOf(effects.state),
  };
}
