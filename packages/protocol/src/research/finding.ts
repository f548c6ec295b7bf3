import { z } from "zod";
import { Lines } from "../typed.ts";
import { Provenance, ToolError } from "./sources.ts";

export const NO_LIVE_RESEARCH = "UNVERIFIED -- no live research";

export const Citation = Provenance.extend({ quote: z.string() });
export type Citation = z.infer<typeof Citation>;

export const RivalMove = z.enum(["none", "shipped", "bought", "closed"]);

/** What a judge read out of some passages. */
export const Claim = z.object({
  claim: z.string(),
  sources: z.array(Citation),
  rivalMove: RivalMove,
  /** Keywords that might find a second source. Never written from customers' words. */
  keywords: z.string().nullable(),
});
export type Claim = z.infer<typeof Claim>;

export const Finding = Claim.extend({
  id: z.string(),
  /** `search` may be reused for 30 days. `watch` (feeds, releases, pages) and `customers` are read anew each time. */
  basis: z.enum(["search", "watch", "customers", "absence", "memory"]),
  verification: z.enum(["VERIFIED", "UNVERIFIED"]),
  /** In a run that no source served, the mark that says so. */
  note: z.literal(NO_LIVE_RESEARCH).optional(),
  /** For an absence, the searches that failed to find it. */
  searches: Lines,
});
export type Finding = z.infer<typeof Finding>;

/** How some research was done. */
export const Method = z.object({
  calls: z.array(z.object({ source: z.string(), tool: z.string(), count: z.int() })),
  searches: Lines,
  failures: z.array(ToolError),
  /** Lookups that were answered, if only with nothing. */
  answered: z.int(),
  /** Lookups that a source's budget had no room for. */
  overBudget: z.int(),
});
export type Method = z.infer<typeof Method>;

export const Query = z.object({ question: z.string(), keywords: z.string() });
export type Query = z.infer<typeof Query>;
