import { type DiagnosisReport, Dimension, type Weakness } from "@ideasmith/protocol";
import {
  counted,
  DIMENSIONS,
  findingText,
  independentCount,
  isFatal,
  listed,
  marksOf,
  scoredIn,
} from "@ideasmith/rubrics";
import { spendText } from "../amounts.ts";
import { type Block, heading, labelled, list, paragraph, quote, section, table, warning } from "../blocks.ts";
import { citationItem, failureBlocks, findingBlocks } from "../findings.ts";
import type { JobReport } from "../job-report.ts";

const BAR = 20;

const nameOf = (dimension: Dimension): string => DIMENSIONS[dimension].name;

/** A score is never a verdict while any dimension is unknown. */
export function scoreText({ shown_score, verdict, dimension_scores }: DiagnosisReport): string {
  if (shown_score === null) return "not assessed";
  return verdict
    ? `${shown_score} of 100: ${verdict}`
    : `${shown_score}, on ${scoredIn(dimension_scores).length} of 6, provisional`;
}

/** With under three scores, finding no grave weakness says nothing. */
const isUndecided = ({ provisional, shown_score, overall_weakness_severity }: DiagnosisReport): boolean =>
  provisional || (shown_score === null && overall_weakness_severity === "minor");

export function severityText(report: DiagnosisReport): string {
  if (isUndecided(report)) return "not enough evidence";
  return report.overall_weakness_severity === "minor" && report.weak_dimensions.length === 0
    ? "no weakness"
    : report.overall_weakness_severity;
}

/** The one thing to take away. */
export function headlineBlocks(report: DiagnosisReport): Block[] {
  const { severity_rationale, verdict, drop_recommendation } = report;
  const unknown = listed(report.knowledge_gaps.map(nameOf));
  if (isUndecided(report)) {
    const text = `Too little is known of ${unknown} to say whether this can work. The open questions would settle it.`;
    return [labelled("Not enough evidence", text)];
  }
  if (report.overall_weakness_severity === "major") return [labelled("Major weakness", severity_rationale)];
  if (!isFatal(report)) {
    const isLow = verdict === "pivot" || verdict === "drop";
    const found = isLow ? "No one weakness is grave, though the total is low." : "No grave weakness was found.";
    return [paragraph(unknown ? `${found} But too little is known of ${unknown}.` : found)];
  }
  const contradiction =
    verdict === "pursue" || verdict === "test" ? ` The total says "${verdict}", but a sum hides this.` : "";
  return [
    labelled("FATAL", `${severity_rationale}${contradiction} ${drop_recommendation ?? "Do not build it as it is."}`),
  ];
}

function bars({ dimension_scores, weak_dimensions, rescored }: DiagnosisReport): Block {
  const row = (dimension: Dimension): string[] => {
    const score = dimension_scores[dimension];
    const filled = Math.round(((score ?? 0) * BAR) / 100);
    const weak = weak_dimensions.find((one) => one.dimension === dimension);
    const notes = [
      ...(weak ? [`weak: ${weak.root_cause_type}`] : []),
      ...(rescored.includes(dimension) ? ["scored again after research"] : []),
    ];
    if (score === null) return [nameOf(dimension), "·".repeat(BAR), "?", "not known"];
    return [nameOf(dimension), "█".repeat(filled) + "░".repeat(BAR - filled), String(score), notes.join(", ")];
  };
  return table(["Dimension", "", "Score", ""], Dimension.options.map(row));
}

export function basisText({ scored, findings }: DiagnosisReport): string {
  const sources = independentCount(marksOf(findings.flatMap((finding) => finding.sources)));
  return scored && sources > 0 ? `The scores rest on ${counted(sources, "independent source")} in all.` : "";
}

/** Why each score is what it is, where this run made them. */
function basisBlocks(report: DiagnosisReport): Block[] {
  const reasons = scoredIn(report.dimension_scores).map(({ dimension }) => ({
    label: nameOf(dimension),
    text: report.dimension_rationale[dimension] ?? "",
  }));
  return basisText(report) && reasons.length > 0 ? [paragraph(basisText(report)), list(reasons)] : [];
}

function weaknessBlocks({ findings }: DiagnosisReport, weakness: Weakness): Block[] {
  const { dimension, score, root_cause_type, root_cause_description, source_value_cited, failure_mode } = weakness;
  const sources = findings.find((finding) => findingText(finding) === source_value_cited)?.sources.slice(0, 2) ?? [];
  return [
    heading(3, `${nameOf(dimension)}, ${score}: ${root_cause_type}`),
    paragraph(root_cause_description),
    list([
      { label: "What drove the score", text: source_value_cited },
      ...sources.map(citationItem),
      { label: "How it would fail", text: failure_mode },
    ]),
  ];
}

function pivotBlocks(pivot: DiagnosisReport["pivot_options"][number]): Block[] {
  const { pivot_id, pivot_type, description, specific_change, addresses, keeps, trade_offs, effort_level, evidence } =
    pivot;
  return [
    heading(3, `${pivot_id}: another ${pivot_type}, at ${effort_level} effort`),
    paragraph(description),
    list([
      { label: "The change", text: specific_change },
      { label: "It answers", text: `${listed(addresses.map(nameOf))}${keeps ? `, and keeps ${nameOf(keeps)}` : ""}` },
      { label: "It gives up", text: trade_offs },
      ...evidence.map((text) => ({ label: "For it", text })),
    ]),
  ];
}

/** All that stands under the six bars. */
export function causeBlocks(report: DiagnosisReport): Block[] {
  const { warnings, assumptions, weak_dimensions, pivot_options, toolErrors, runId, models, spend } = report;
  const causes = weak_dimensions.flatMap((one) => (one.score === null ? [] : weaknessBlocks(report, one)));
  const made = `Run ${runId}, with ${models.join(", ") || "no model"}. ${spendText(spend)}`;
  return [
    ...basisBlocks(report),
    ...warnings.map(warning),
    ...(assumptions.length > 0 ? [labelled("Assumed", assumptions.join(" "))] : []),
    ...section("Why", causes),
    ...section("Open questions", [list(report.open_questions)]),
    ...section("Pivots", pivot_options.flatMap(pivotBlocks)),
    ...failureBlocks(toolErrors),
    paragraph(runId === null ? "No model was asked." : made),
  ];
}

export const diagnosisBlocks = (report: DiagnosisReport): Block[] => [
  ...headlineBlocks(report),
  heading(1, `${report.idea_slug}: ${scoreText(report)}`),
  bars(report),
  ...causeBlocks(report),
];

export function evidenceBlocks(report: DiagnosisReport): Block[] {
  const evidenceOn = (dimension: Dimension): Block[] => [
    heading(3, nameOf(dimension)),
    paragraph(report.dimension_rationale[dimension] ?? "No reason was given for its score."),
    ...report.findings
      .filter((finding) => finding.dimension === dimension)
      .flatMap((finding) => findingBlocks(finding)),
  ];
  return [
    ...section("The idea", [quote(report.idea)]),
    ...section("The evidence", Dimension.options.flatMap(evidenceOn)),
  ];
}

export const wholeDiagnosisBlocks = (report: DiagnosisReport): Block[] => [
  ...diagnosisBlocks(report),
  ...evidenceBlocks(report),
];

export const DIAGNOSIS_REPORT: JobReport<"diagnose"> = {
  name: "Diagnosis",
  title: ({ dossier }, runs) =>
    runs ? counted(runs, "diagnosis", "diagnoses") : `A diagnosis${dossier.scores ? "" : ", with scoring"}`,
  summary: diagnosisBlocks,
  whole: wholeDiagnosisBlocks,
  mainFile: () => "Saved as",
};
