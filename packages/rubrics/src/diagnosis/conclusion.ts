import {
  type DiagnosisReport,
  type DiagnosisRequest,
  Dimension,
  emptyRun,
  type ForgeEvidence,
  type Scoring,
  spendOf,
  type Weakness,
} from "@ideasmith/protocol";
import { inTurn } from "../lists.ts";
import { DIMENSIONS } from "./dimensions.ts";
import { isAddressable, isFatal, isGap, isKiller, isStructural, severityOf } from "./severity.ts";
import { totalsOf } from "./totals.ts";
import { settledCause, unjudgedWeakness, WEAK_THRESHOLD, weakIn } from "./weakness.ts";

const questionOf = ({ dimension }: Weakness): string =>
  dimension === "founder_market_fit"
    ? `${DIMENSIONS[dimension].asks} Write that in memory/user_profile.md.`
    : DIMENSIONS[dimension].asks;

/** A report of what follows from the scores and the weaknesses by rule. What a run adds to that is empty in it. */
export function conclusionOf(
  { idea, dossier, causes }: Pick<DiagnosisRequest, "idea" | "dossier" | "causes">,
  { scores, rationale }: Scoring,
  weak: Weakness[],
  requestedAt: string,
): DiagnosisReport {
  const those = (which: (weakness: Weakness) => boolean): Dimension[] =>
    weak.filter(which).map(({ dimension }) => dimension);
  const severity = severityOf(weak);
  const totals = totalsOf(scores);
  const isHopeless = isFatal(severity) && !weak.some(isAddressable);
  const idle = Dimension.options.filter(
    (dimension) => causes[dimension] && !weak.some((one) => one.dimension === dimension && one.score !== null),
  );
  return {
    idea_slug: dossier.slug ?? "idea",
    detected_at: requestedAt.slice(0, 10),
    weak_threshold_applied: WEAK_THRESHOLD,
    weak_dimensions: weak,
    critical_weaknesses: those((one) => isStructural(one) || isKiller(one)),
    addressable_weaknesses: those(isAddressable),
    knowledge_gaps: those(isGap),
    ...severity,
    idea,
    lane: dossier.lane ?? "b2c",
    assumptions: [],
    dimension_scores: scores,
    dimension_rationale: rationale,
    shown_score: totals.shown,
    verdict: totals.scored === Dimension.options.length ? totals.verdict : null,
    scored: null,
    rescored: [],
    open_questions: weak.filter(isGap).map(questionOf),
    pivot_options: [],
    drop_recommendation: isHopeless
      ? "Drop it, or make it another idea. What is wrong is part of the idea, so no pivot answers it."
      : null,
    findings: [],
    toolErrors: [],
    warnings: [
      ...dossier.warnings,
      ...idle.map((dimension) => `Your cause for ${dimension} had no effect, as that is not a scored, weak dimension.`),
    ],
    runId: null,
    kind: "diagnose",
    status: "completed",
    requestedAt,
    models: [],
    spend: spendOf(emptyRun("")),
    files: [],
  };
}

/** With no call. Where only a judge or the user could class some weak dimensions, it gives those instead. */
export function diagnoseOffline(
  request: Pick<DiagnosisRequest, "idea" | "dossier" | "causes">,
  scores: Scoring["scores"],
  now: Date,
): DiagnosisReport | { unsettled: Dimension[] } {
  const { dossier, causes } = request;
  const facts = { ...dossier, scores, causes, lane: dossier.lane ?? "b2c" };
  const weak = weakIn(scores).map((dimension) => ({ dimension, settled: settledCause(dimension, facts) }));
  const unsettled = weak.flatMap(({ dimension, settled }) => (settled ? [] : [dimension]));
  if (unsettled.length > 0) return { unsettled };
  const weaknesses = weak.flatMap(({ dimension, settled }) =>
    settled ? [unjudgedWeakness(dimension, settled, facts)] : [],
  );
  return conclusionOf(request, { scores, rationale: dossier.rationale }, weaknesses, now.toISOString());
}

/** As many as every prompt of a forge can bear. */
const FINDINGS_FOR_A_FORGE = 15;

/** Those with a source, a few from each dimension. */
export function findingsForAForge(findings: DiagnosisReport["findings"]): ForgeEvidence["findings"] {
  const sourced = findings.filter(({ sources }) => sources.some(({ secondHand }) => !secondHand));
  const spread = inTurn(
    Dimension.options.map((dimension) => sourced.filter((finding) => finding.dimension === dimension)),
  );
  return spread.slice(0, FINDINGS_FOR_A_FORGE).map(({ dimension: _, ...finding }) => finding);
}

type Diagnosed = {
  weak_dimensions: Omit<Weakness, "generic" | "decided_by" | "source_value_cited">[];
  pivot_options: { description: string; specific_change: string }[];
} & Pick<DiagnosisReport, "findings">;

export function evidenceFrom({ weak_dimensions, pivot_options, findings }: Diagnosed): ForgeEvidence {
  return {
    findings: findingsForAForge(findings),
    weaknesses: weak_dimensions.map((weakness) => {
      const { dimension, score, root_cause_type, root_cause_description, failure_mode } = weakness;
      const { name, asks } = DIMENSIONS[dimension];
      const text = isGap(weakness) ? `Too little is known. ${asks}` : `${root_cause_description} ${failure_mode}`;
      return { name: `${name} (${score ?? "no score"}, ${root_cause_type})`, text, isGap: isGap(weakness) };
    }),
    pivots: pivot_options.slice(0, 5).map(({ description, specific_change }) => `${description} ${specific_change}`),
  };
}

/** For the writers of a forge, whose verdicts must stand beside this one. */
export function conclusionText(report: DiagnosisReport): string {
  const { shown_score, verdict, provisional, overall_weakness_severity, severity_rationale } = report;
  const score = shown_score === null ? "none, for want of evidence" : `${shown_score} of 100`;
  const weakness = provisional ? "too little is known to say" : `${overall_weakness_severity}. ${severity_rationale}`;
  return `Score of the idea as given: ${score}. Verdict: ${verdict ?? "none"}. Gravest weakness: ${weakness}`;
}
