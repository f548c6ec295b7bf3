import {
  type DiagnosisRequest,
  Dimension,
  DimensionScore,
  DimensionScores,
  Lane,
  Lines,
  Pivot,
  RootCause,
} from "@ideasmith/protocol";
import { z } from "zod";
import type { Calls, JobPlan, TaskDefinitions } from "../plan.ts";
import { researchCalls, type SharedKind } from "../shared-tasks.ts";
import { oneLine } from "../text/segments.ts";
import { RESEARCHABLE } from "./dimensions.ts";
import { resolveDiagnosis } from "./request.ts";
import { settledCause, weakIn } from "./weakness.ts";

const Text = z.string();
const subject = { idea: Text, lane: Lane, language: Text.nullable() };

export const DIAGNOSIS_TASKS = {
  "dimension-score": {
    role: "judge",
    label: "scoring",
    tokens: { prompt: 1_300, reply: 120 },
    input: z.object({ ...subject, dimension: Dimension, facts: Lines }),
    output: z.object({ score: DimensionScore, rationale: Text }),
  },
  "root-cause": {
    role: "judge",
    label: "finding root causes",
    tokens: { prompt: 2_500, reply: 300 },
    input: z.object({
      ...subject,
      dimension: Dimension,
      scores: DimensionScores,
      facts: Lines,
      insights: Lines,
      settled: RootCause.nullable(),
    }),
    output: z.object({ cause: RootCause, description: Text, failureMode: Text, cited: Text }),
  },
  pivots: {
    role: "contender",
    label: "writing pivots",
    tokens: { prompt: 2_500, reply: 700 },
    lacks: "No pivots could be written.",
    input: z.object({
      ...subject,
      weaknesses: z.array(z.object({ dimension: Dimension, text: Text })),
      strengths: z.array(z.object({ dimension: Dimension, text: Text })),
      facts: Lines,
    }),
    output: z.object({ pivots: z.array(Pivot) }),
  },
} as const satisfies TaskDefinitions;

export type DiagnosisCalls = Calls<keyof typeof DIAGNOSIS_TASKS | SharedKind>;

const perhaps = (calls: DiagnosisCalls[]): DiagnosisCalls[] => calls.map((one) => ({ ...one, perhaps: true }));

const ALL = Dimension.options.length;

/** Researching gaps, scoring them again, and analysing whatever is then weak. */
function secondPass(gaps: number): DiagnosisCalls[] {
  if (gaps === 0) return [];
  return perhaps([
    ...researchCalls(gaps),
    { kind: "dimension-score", count: gaps },
    { kind: "root-cause", count: ALL },
  ]);
}

/** The most calls that a diagnosis makes without repairs. */
function diagnosisCalls({ dossier, causes, pivots, sources }: DiagnosisRequest): DiagnosisCalls[] {
  const researches = sources?.length !== 0;
  const { scores, grounds, findings } = dossier;
  if (!scores) {
    const scorable = Dimension.options.filter(
      (dimension) =>
        grounds[dimension] ||
        (researches && RESEARCHABLE.includes(dimension)) ||
        (dimension === "demand" && findings.length > 0),
    ).length;
    return [
      { kind: "intake", count: 1 },
      ...(researches ? researchCalls(RESEARCHABLE.length) : []),
      { kind: "dimension-score", count: scorable },
      ...perhaps([{ kind: "root-cause", count: scorable }]),
      ...secondPass(researches ? RESEARCHABLE.length : 0),
      { kind: "pivots", count: Number(pivots && scorable > 0) },
    ];
  }

  const weak = weakIn(scores).map((dimension) => ({
    dimension,
    cause: settledCause(dimension, { ...dossier, scores, causes, lane: "b2c" })?.cause,
  }));
  const mayBeGaps = weak.filter(({ cause = "knowledge-gap" }) => cause === "knowledge-gap");
  const gaps = researches ? mayBeGaps.filter(({ dimension }) => RESEARCHABLE.includes(dimension)).length : 0;
  const mayPivot = gaps > 0 || weak.some(({ cause }) => cause !== "structural" && cause !== "knowledge-gap");
  return [
    { kind: "root-cause", count: weak.filter(({ dimension }) => scores[dimension] !== null).length },
    ...secondPass(gaps),
    { kind: "pivots", count: Number(pivots && mayPivot) },
  ];
}

export const DIAGNOSIS_PLAN: JobPlan<"diagnose", DiagnosisCalls> = {
  resolve: resolveDiagnosis,
  calls: diagnosisCalls,
  isExact: () => false,
  sources: ({ sources }) => sources,
  subject: ({ idea }) => oneLine(idea),
  repeatedText: ({ idea }) => idea,
};
