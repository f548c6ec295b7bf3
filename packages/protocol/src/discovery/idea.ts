import { z } from "zod";
import { Citation } from "../research/finding.ts";
import { EvidenceKind } from "../research/sources.ts";
import { Lines, typedUpTo } from "../typed.ts";

export const IdeaKind = z.enum(["feature", "product"]);
export type IdeaKind = z.infer<typeof IdeaKind>;

export const Segment = z.enum([
  "competitive",
  "technology",
  "user-signal",
  "industry",
  "market-gap",
  "emerging-tech",
  "adjacent",
  "regulatory",
]);
export type Segment = z.infer<typeof Segment>;

/** Slugs become file names. */
export const Slug = z.string().regex(/^[\p{L}\p{M}\p{N}][\p{L}\p{M}\p{N}-]{0,79}$/u, "must be letters, digits and -");

export const Size = z.enum(["small", "medium", "large"]);

/** An idea as its writer put it. */
export const Pitch = z.object({
  title: z.string(),
  problem: z.string(),
  audience: z.string(),
  /** A feature's solution, or a product's one-liner. */
  solution: z.string(),
  /** What a feature changes for the product, or how a product differs from named alternatives. */
  difference: z.string(),
  components: Lines,
  feasibility: z.object({ technology: z.string(), market: z.string(), team: z.string() }).nullable(),
  size: Size.nullable(),
  openQuestions: Lines,
  nextStep: z.string(),
});
export type Pitch = z.infer<typeof Pitch>;

export const Quality = z.enum(["value", "feasibility", "alignment", "novelty", "timeCriticality", "effort"]);
export type Quality = z.infer<typeof Quality>;

export const Share = z.number().min(0).max(1);

export const Rating = z.object({ scores: z.record(Quality, Share), reasons: z.record(Quality, z.string()) });
export type Rating = z.infer<typeof Rating>;

export const IdeaScores = z.record(z.enum([...Quality.options, "evidenceStrength"]), Share);
export type IdeaScores = z.infer<typeof IdeaScores>;

export const Route = z.enum(["brief", "backlog", "registry"]);
export type Route = z.infer<typeof Route>;

export const IdeaStatus = z.enum(["proposed", "approved", "rejected", "deferred"]);
export type IdeaStatus = z.infer<typeof IdeaStatus>;

/** As much of a source as it takes to count it, and to know it again. */
export const SourceMark = z.object({ kind: EvidenceKind, origin: z.string(), page: z.string() });
export type SourceMark = z.infer<typeof SourceMark>;

export const ScoredIdea = Pitch.extend({
  slug: Slug,
  kind: IdeaKind,
  product: z.string().nullable(),
  /** Null for an idea that was imported. */
  segment: Segment.nullable(),
  /** Ids of this run's findings. */
  findings: Lines,
  /** Findings that speak against it. They add nothing to its evidence. */
  against: z.array(Citation.extend({ claim: z.string() })),
  scores: IdeaScores,
  reasons: Rating.shape.reasons,
  composite: z.number(),
  route: Route,
  routeReason: z.string(),
  /** It scores well enough for a brief on request. */
  eligible: z.boolean(),
  /** The evidence that would take it further. */
  lacks: z.string().nullable(),
  urgent: z.boolean(),
  /** The rival's move that makes it urgent. */
  urgentBecause: Citation.extend({ claim: z.string() }).nullable(),
  /** Among the few that a person should look at first. */
  flagged: z.boolean(),
  /** Where an earlier idea stood before this run. */
  before: z.object({ route: Route, composite: z.number(), status: IdeaStatus }).nullable(),
  /** The sources that an earlier idea did not have. */
  newSources: z.array(Citation),
});
export type ScoredIdea = z.infer<typeof ScoredIdea>;

export const Review = z.strictObject({
  status: z.enum(["approved", "rejected", "deferred"]),
  note: typedUpTo(5_000).optional(),
});
export type Review = z.infer<typeof Review>;
