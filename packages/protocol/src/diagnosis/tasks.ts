import { z } from "zod";
import { Pivot } from "./report.ts";
import { Dimension, DimensionScore, DimensionScores, Lane, RootCause } from "./request.ts";

const Text = z.string();
const Lines = z.array(Text);
const subject = { idea: Text, lane: Lane, language: Text.nullable() };

export const DIAGNOSIS_TASKS = {
  "dimension-score": {
    role: "judge",
    input: z.object({ ...subject, dimension: Dimension, facts: Lines }),
    output: z.object({ score: DimensionScore, rationale: Text }),
  },
  "root-cause": {
    role: "judge",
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
    input: z.object({
      ...subject,
      weaknesses: z.array(z.object({ dimension: Dimension, text: Text })),
      strengths: z.array(z.object({ dimension: Dimension, text: Text })),
      facts: Lines,
    }),
    output: z.object({ pivots: z.array(Pivot) }),
  },
} as const;
