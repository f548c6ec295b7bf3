import type {
  DiagnosisReport,
  Dimension,
  Grounds,
  Intake,
  Pivot,
  Scoring,
  SourceInfo,
  ToolError,
  Weakness,
} from "@ideasmith/protocol";
import {
  DIMENSIONS,
  type Facts,
  findingText,
  forEachDimension,
  type LookupBudget,
  marksOf,
  required,
  type TaskInput,
} from "@ideasmith/rubrics";
import type { JobStart } from "../effects.ts";

export interface DiagnosisStart extends JobStart<"diagnose"> {
  /** Its part of each source's budget, where it shares a run. */
  share?: number;
}

export interface DiagnosisContext extends DiagnosisStart {
  /** The idea as given, or as a person has clarified it. */
  seed: string;
  intake?: Intake;
  sources: SourceInfo[];
  budget: LookupBudget;
  failures: ToolError[];
  searched: string[];
  findings: DiagnosisReport["findings"];
  scoring?: Scoring;
  /** The first scores, where this run made them. */
  scored: Scoring | null;
  /** Null until the gaps have gone back to research, which they do once. */
  rescored: Dimension[] | null;
  weak: Weakness[];
  pivots: Pivot[];
}

export function subjectOf(diagnosis: DiagnosisContext): Pick<TaskInput<"pivots">, "idea" | "lane" | "language"> {
  const { seed, request, intake } = diagnosis;
  return {
    idea: seed,
    lane: request.dossier.lane ?? intake?.lane ?? "b2c",
    language: request.language ?? intake?.language ?? null,
  };
}

/** A dimension's files and this run's findings. An absence, or a search engine's summary, is no ground for a score. */
export function groundsOf(dimension: Dimension, { request, findings }: DiagnosisContext): Grounds | undefined {
  const filed = request.dossier.grounds[dimension];
  const found = findings.filter((finding) => finding.dimension === dimension && marksOf(finding.sources).length > 0);
  if (found.length === 0) return filed;
  const pages = marksOf(found.flatMap(({ sources }) => sources)).map(({ page }) => page);
  return {
    facts: [...(filed?.facts ?? []), ...found.map(findingText)],
    pages: [...new Set([...(filed?.pages ?? []), ...pages])],
  };
}

export function factsOf(diagnosis: DiagnosisContext): Facts {
  const { request, scoring, rescored } = diagnosis;
  // A gap that the user named is closed by the research that it asked for.
  const causes = Object.entries(request.causes).filter(
    ([dimension, cause]) => cause !== "knowledge-gap" || !rescored?.some((one) => one === dimension),
  );
  return {
    scores: required(scoring, "the scores").scores,
    causes: Object.fromEntries(causes),
    grounds: forEachDimension((dimension) => groundsOf(dimension, diagnosis)),
    insights: request.dossier.insights,
    lane: subjectOf(diagnosis).lane,
  };
}

export const nameOf = (dimension: Dimension): string => DIMENSIONS[dimension].name;
