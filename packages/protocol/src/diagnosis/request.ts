import { z } from "zod";
import { Slug } from "../discovery/idea.ts";
import { IdeaId } from "../ids.ts";
import { Finding } from "../research/finding.ts";
import { SourceNames } from "../research/sources.ts";
import { Lines } from "../typed.ts";

export const Dimension = z.enum([
  "demand",
  "competition",
  "monetization",
  "distribution",
  "retention",
  "founder_market_fit",
]);
export type Dimension = z.infer<typeof Dimension>;

export const DimensionScore = z.number().min(0).max(100).nullable();
export const DimensionScores = z.record(Dimension, DimensionScore);
export type DimensionScores = z.infer<typeof DimensionScores>;

export const RootCause = z.enum(["addressable", "situational", "structural", "knowledge-gap"]);
export type RootCause = z.infer<typeof RootCause>;

export const Causes = z.partialRecord(Dimension, RootCause);
export type Causes = z.infer<typeof Causes>;

export const Lane = z.enum(["b2c", "b2b"]);
export type Lane = z.infer<typeof Lane>;

/** What a dimension's files hold. */
export const Grounds = z.object({
  /** Each names its file, and can be cited. */
  facts: Lines,
  /** The distinct pages in their `sources` lists, or null where they have no such list. */
  pages: Lines.nullable(),
});
export type Grounds = z.infer<typeof Grounds>;

/** All that a diagnosis knows of the user's files. */
export const Dossier = z.object({
  /** Null until intake has named the idea. */
  slug: Slug.nullable(),
  /** Stands for the idea's folder, where it has one. Only the command that read it knows where that is. */
  folderKey: z
    .string()
    .regex(/^[0-9a-f]{16}$/)
    .nullable(),
  lane: Lane.nullable(),
  scores: DimensionScores.nullable(),
  rationale: z.partialRecord(Dimension, z.string()),
  /** Only for the dimensions that have any of their files. */
  grounds: z.partialRecord(Dimension, Grounds),
  /** Sentences from the market insights that are fresh. */
  insights: Lines.nullable(),
  /** What a discovery found that prompted the idea. */
  findings: z.array(Finding),
  warnings: Lines,
});
export type Dossier = z.infer<typeof Dossier>;

export const DiagnosisRequest = z.object({
  kind: z.literal("diagnose"),
  idea: z.string(),
  ideaId: IdeaId.optional(),
  dossier: Dossier,
  causes: Causes,
  pivots: z.boolean(),
  force: z.boolean(),
  sources: SourceNames.nullable(),
  language: z.string().nullable(),
});
export type DiagnosisRequest = z.infer<typeof DiagnosisRequest>;
