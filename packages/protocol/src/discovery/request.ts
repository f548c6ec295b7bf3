import { z } from "zod";
import { Finding } from "../research/finding.ts";
import { PageCopy, Passage, Repository, SourceNames, WebAddress } from "../research/sources.ts";
import { Lines, typedUpTo } from "../typed.ts";
import { IdeaKind, IdeaStatus, Pitch, Route, Segment, Share, Slug, SourceMark } from "./idea.ts";

export const DiscoveryMode = z.enum(["features", "products", "both"]);
export type DiscoveryMode = z.infer<typeof DiscoveryMode>;

export const Focus = z.array(typedUpTo(1_000)).max(20, "may be given at most 20 times");
export const Profile = z.object({
  name: z.string(),
  /** What it does and for whom, as it tells the public. Searches are planned from this. */
  description: z.string(),
  /** From its plans and notes, which may quote customers. Only writers and judges of ideas see it. */
  documents: z.string().optional(),
  stack: Lines,
  components: Lines,
  shipped: Lines,
  backlog: Lines,
});
export type Profile = z.infer<typeof Profile>;

/** A rival, a key dependency or a publication, and where its news appear. */
export const Watched = z.object({
  name: z.string(),
  role: z.enum(["rival", "dependency", "industry", "regulatory"]),
  site: WebAddress.nullable(),
  repo: Repository.nullable(),
  feeds: z.array(WebAddress),
  pages: z.array(WebAddress),
});
export type Watched = z.infer<typeof Watched>;

export const Customers = z.object({
  repos: z.array(z.object({ repo: Repository, include: Lines, exclude: Lines })),
  /** A sample of the exports, with personal details taken out. */
  signals: z.array(Passage),
  /** What the whole exports hold, as sentences: how many rows, and how many authors use each common word. */
  counts: Lines,
});
export type Customers = z.infer<typeof Customers>;

export const EarlierIdea = z.object({
  slug: Slug,
  title: z.string(),
  gist: z.string(),
  status: IdeaStatus,
  route: Route,
  composite: z.number(),
  evidence: Share,
  marks: z.array(SourceMark),
  /** Only for the few whose turn it is to be scored again. */
  due: z.object({ pitch: Pitch, segment: Segment.nullable(), claims: Lines }).optional(),
});
export type EarlierIdea = z.infer<typeof EarlierIdea>;

/** One product to find features for or, without a profile, the search for new products. */
export const Scope = z.object({
  profile: Profile.nullable(),
  watched: z.array(Watched).max(100),
  customers: Customers,
  earlier: z.array(EarlierIdea),
  /** Research from the last 30 days, made under the same `fingerprint` of focus, rivals and sources. */
  reusable: z.partialRecord(Segment, z.object({ date: z.iso.date(), findings: z.array(Finding) })),
  fingerprint: z.string(),
});
export type Scope = z.infer<typeof Scope>;

const Corner = z.object({ composite: Share, evidence: Share });

export const Thresholds = z.object({ brief: Corner, registry: Corner, feature: Share, product: Share });
export type Thresholds = z.infer<typeof Thresholds>;

/** All that a discovery knows of the user's files. */
export const WorkspaceDigest = z.object({
  scopes: z.array(Scope).min(1).max(21),
  themes: Lines,
  constraints: Lines,
  /** A line about each product that the user has. */
  portfolio: Lines,
  thresholds: Thresholds,
  copies: z.array(PageCopy),
  /** Of earlier ideas for products that this run leaves out, so that no slug is given twice. */
  otherSlugs: Lines,
  /** What a reader of the report should know about its inputs. */
  notes: Lines,
});
export type WorkspaceDigest = z.infer<typeof WorkspaceDigest>;

export const DiscoveryRequest = WorkspaceDigest.extend({
  kind: z.literal("discover"),
  focus: Lines,
  /** Null for all that the research agent has. */
  sources: SourceNames.nullable(),
  language: z.string().nullable(),
});
export type DiscoveryRequest = z.infer<typeof DiscoveryRequest>;

/** A message that asks `watch` for a discovery in its workspace. One with an `id` counts once. */
export const Trigger = z.strictObject({
  id: typedUpTo(200).optional(),
  reason: typedUpTo(1_000).optional(),
  mode: DiscoveryMode.optional(),
  product: typedUpTo(200).optional(),
  focus: z.union([Focus.element, Focus]).optional(),
});
export type Trigger = z.infer<typeof Trigger>;

/** What every writer and judge of ideas knows of the team. */
export const TeamContext = z.object({
  kind: IdeaKind,
  profile: Profile.nullable(),
  portfolio: Lines,
  focus: Lines,
  constraints: Lines,
  language: z.string(),
  today: z.string(),
});
export type TeamContext = z.infer<typeof TeamContext>;
