import { z } from "zod";
import { Lines } from "../typed.ts";

export const SourceName = z.string().regex(/^[a-z0-9][a-z0-9_-]{0,39}$/, "must be a source's name, such as exa");

export const SourceNames = z.array(SourceName).max(40);

/** What a search is after. A source offers some of these. */
export const Angle = z.enum(["research", "web", "news", "papers", "code", "community", "launches", "companies"]);
export type Angle = z.infer<typeof Angle>;

export const WebAddress = z
  .url({ protocol: /^https?$/, error: "must be a URL that starts with http:// or https://" })
  .max(2_000);
export const Repository = z.string().regex(/^[\w-]+\/(?!\.+$)[\w.-]+$/, "must be a GitHub repository, as owner/name");

export const Search = z.object({
  want: Angle,
  question: z.string(),
  /** For a source that matches words, and would find nothing for a sentence. */
  keywords: z.string(),
  since: z.iso.date().nullable(),
});
export type Search = z.infer<typeof Search>;

export const Lookup = z.discriminatedUnion("want", [
  Search,
  z.object({ want: z.literal("docs"), library: z.string(), question: z.string() }),
  // `site` finds a site's changelog and prices by itself. `stack` asks what it is built with.
  z.object({ want: z.enum(["feed", "page", "site", "stack"]), url: WebAddress }),
  z.object({ want: z.literal("releases"), repo: Repository }),
  z.object({ want: z.enum(["issues", "discussions"]), repo: Repository, include: Lines, exclude: Lines }),
]);
export type Lookup = z.infer<typeof Lookup>;

export const Want = z.enum([
  ...Angle.options,
  "docs",
  "feed",
  "page",
  "site",
  "stack",
  "releases",
  "issues",
  "discussions",
]);
export type Want = z.infer<typeof Want>;

export const SourceInfo = z.object({
  name: SourceName,
  /** Who receives its queries, in words for a person. */
  reaches: z.string(),
  offers: z.array(Want),
  /** The pages that it names are read from their own sites. */
  readsPages: z.boolean().optional(),
  /** The most lookups in one run. */
  budget: z.int().min(0),
});
export type SourceInfo = z.infer<typeof SourceInfo>;

export const ToolError = z.object({ source: z.string(), message: z.string() });
export type ToolError = z.infer<typeof ToolError>;

/** The sources that a research agent has, and those that it knows of but cannot use, with the reason. */
export const Survey = z.object({ sources: z.array(SourceInfo), unusable: z.array(ToolError) });
export type Survey = z.infer<typeof Survey>;

/** Market evidence, or one of the three kinds of signal from the user's own customers. */
export const EvidenceKind = z.enum(["market", "feedback", "analytics", "revenue"]);
export type EvidenceKind = z.infer<typeof EvidenceKind>;

export const Provenance = z.object({
  /** Null for a row of an export, which `title` then locates. */
  url: WebAddress.nullable(),
  title: z.string(),
  publishedAt: z.iso.date().nullable(),
  retrievedAt: z.iso.datetime(),
  kind: EvidenceKind,
  /** `site` or `site/author`. Two texts of one origin are one source. */
  origin: z.string(),
  /** The text is a search engine's account of the page, which itself was not read. It counts as no source. */
  secondHand: z.boolean(),
  /** Only the start of a long entry or page was read. */
  excerpt: z.boolean().optional(),
});
export type Provenance = z.infer<typeof Provenance>;

export const Passage = Provenance.extend({ sentences: Lines });
export type Passage = z.infer<typeof Passage>;

export const PageCopy = z.object({ url: WebAddress, retrievedAt: z.iso.datetime(), lines: Lines });
export type PageCopy = z.infer<typeof PageCopy>;

/** A lookup gave evidence, was truly empty, or failed: then `error` has the source's own words. */
export const Retrieval = z.object({
  passages: z.array(Passage),
  error: z.string().nullable(),
  /** The name of the tool for each call that was made. */
  calls: Lines,
  /** The whole text of a watched page, to compare with next time. */
  copy: PageCopy.optional(),
});
export type Retrieval = z.infer<typeof Retrieval>;
