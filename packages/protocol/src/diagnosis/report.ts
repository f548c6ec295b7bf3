import { z } from "zod";
import { Slug } from "../discovery/idea.ts";
import { Finding } from "../research/finding.ts";
import { ToolError } from "../research/sources.ts";
import { Spend } from "../spend.ts";
import { Lines } from "../typed.ts";
import { Dimension, DimensionScore, DimensionScores, Lane, RootCause } from "./request.ts";

export const Weakness = z.object({
  dimension: Dimension,
  score: DimensionScore,
  root_cause_type: RootCause,
  root_cause_description: z.string(),
  failure_mode: z.string(),
  source_value_cited: z.string(),
  /** The failure mode is the lane's usual one, and was not written for this idea. */
  generic: z.boolean(),
  decided_by: z.enum(["no-score", "flag", "thin-evidence", "judge"]),
});
export type Weakness = z.infer<typeof Weakness>;

export const PivotType = z.enum(["audience", "problem", "mechanism", "pricing", "channel", "scope"]);

export const Pivot = z.object({
  pivot_type: PivotType,
  description: z.string(),
  specific_change: z.string(),
  variables_changed: Lines,
  addresses: z.array(Dimension),
  keeps: Dimension.nullable(),
  evidence: Lines,
  trade_offs: z.string(),
  effort_level: z.enum(["low", "medium", "high"]),
});
export type Pivot = z.infer<typeof Pivot>;

export const Severity = z.enum(["fatal", "major", "minor"]);
export type Severity = z.infer<typeof Severity>;

export const ScoreVerdict = z.enum(["pursue", "test", "pivot", "drop"]);
export type ScoreVerdict = z.infer<typeof ScoreVerdict>;

export const Scoring = z.object({ scores: DimensionScores, rationale: z.partialRecord(Dimension, z.string()) });
export type Scoring = z.infer<typeof Scoring>;

/** What `weaknesses.json` holds and `diagnose --json` prints. Its first keys are spelt as other tools read them. */
export const DiagnosisReport = z.object({
  idea_slug: Slug,
  detected_at: z.iso.date(),
  weak_threshold_applied: z.string(),
  weak_dimensions: z.array(Weakness),
  critical_weaknesses: z.array(Dimension),
  addressable_weaknesses: z.array(Dimension),
  knowledge_gaps: z.array(Dimension),
  overall_weakness_severity: Severity,
  severity_rationale: z.string(),
  /** Every fatal clause that holds rests on a knowledge gap. */
  provisional: z.boolean(),
  idea: z.string(),
  lane: Lane,
  assumptions: Lines,
  dimension_scores: DimensionScores,
  dimension_rationale: Scoring.shape.rationale,
  /** The score over the dimensions that have one, or null with under three. */
  shown_score: z.number().nullable(),
  /** Null unless all six are scored. */
  verdict: ScoreVerdict.nullable(),
  /** The first scores, where this run made them. */
  scored: Scoring.nullable(),
  /** The dimensions that were scored again after research. */
  rescored: z.array(Dimension),
  open_questions: Lines,
  pivot_options: z.array(Pivot.extend({ pivot_id: z.string() })),
  drop_recommendation: z.string().nullable(),
  findings: z.array(Finding.extend({ dimension: Dimension })),
  toolErrors: z.array(ToolError),
  warnings: Lines,
  /** Null for a diagnosis that made no call, and so is no run. */
  runId: z.string().nullable(),
  kind: z.literal("diagnose"),
  status: z.literal("completed"),
  requestedAt: z.iso.datetime(),
  models: Lines,
  spend: Spend,
  files: Lines,
});
export type DiagnosisReport = z.infer<typeof DiagnosisReport>;
