import { z } from "zod";
import { Finding, Method } from "../research/finding.ts";
import { ToolError } from "../research/sources.ts";
import { Spend } from "../spend.ts";
import { Lines } from "../typed.ts";
import { ScoredIdea, Segment } from "./idea.ts";
import { EarlierIdea, Thresholds } from "./request.ts";

export const SegmentResearch = z.object({
  product: z.string().nullable(),
  segment: z.enum([...Segment.options, "customers"]),
  /** The day on which its searches were made, if that was in an earlier run. */
  reusedFrom: z.iso.date().nullable(),
  findings: Lines,
  method: Method,
});
export type SegmentResearch = z.infer<typeof SegmentResearch>;

export const Duplicate = z.object({
  title: z.string(),
  product: z.string().nullable(),
  sameAs: z.string(),
  /** What it repeats: an idea of this run, an earlier or a rejected one, or something that the product has or plans. */
  where: z.enum(["this-run", "earlier", "rejected", "product"]),
});
export type Duplicate = z.infer<typeof Duplicate>;

/** The document that `discover --json` prints. */
export const DiscoveryReport = z.object({
  runId: z.string(),
  kind: z.literal("discover"),
  status: z.literal("completed"),
  date: z.iso.date(),
  focus: Lines,
  liveResearch: z.boolean(),
  toolErrors: z.array(ToolError),
  warnings: Lines,
  research: z.array(SegmentResearch),
  findings: z.array(Finding),
  /** New ideas, and rejected ones that came back with a new source. The best first. */
  ideas: z.array(ScoredIdea),
  /** Earlier ideas that were scored again. */
  rescored: z.array(ScoredIdea),
  duplicates: z.array(Duplicate),
  /** Ideas that pointed to no finding. */
  dropped: z.int(),
  /** The best ten that wait in the backlog, from this run and earlier ones. */
  backlog: z.array(EarlierIdea.pick({ slug: true, title: true, composite: true, evidence: true })),
  thresholds: Thresholds,
  models: Lines,
  spend: Spend,
  files: Lines,
});
export type DiscoveryReport = z.infer<typeof DiscoveryReport>;
