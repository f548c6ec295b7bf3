import { z } from "zod";
import { IdeaKind, IdeaStatus, ScoredIdea, Slug } from "./discovery/idea.ts";
import { NumbersBasis, OwnFigures } from "./forge/numbers.ts";
import { FORMATS } from "./format.ts";
import { IdeaId } from "./ids.ts";
import { Finding } from "./research/finding.ts";
import { Lines } from "./typed.ts";

const stamp = { format: z.int().min(1).max(FORMATS.history), at: z.iso.datetime() };

/** One line of a workspace's history. In format 1 an idea has no id, and its slug stands for one. */
export const HistoryEntry = z.discriminatedUnion("type", [
  // A discovery or an import.
  z.object({
    type: z.literal("run"),
    ...stamp,
    runId: z.string(),
    /** What it looked for. An import looked for nothing. */
    kinds: z.array(IdeaKind),
    /** Ends the name of each of its files: the date, and a number from the second run of a day. */
    suffix: z.string().regex(/^[\d-]*$/),
    ideas: z.array(ScoredIdea.extend({ id: IdeaId.optional() })),
    findings: z.array(Finding),
  }),
  // The result of any other job.
  z.object({
    type: z.literal("result"),
    ...stamp,
    runId: z.string(),
    kind: z.string(),
    /** Tells it from the other results of its run, and from those of another run that had the same id. */
    key: z.string(),
    /** The files that it owns. */
    files: z.array(z.string().regex(/^idea-forge-runs\/[^/\\]+$/)),
    idea: z.object({ id: IdeaId, slug: Slug, title: z.string(), outcome: z.string(), versions: Lines }).optional(),
    /** Of a forge. Null where it found no business. */
    numbers: NumbersBasis.nullable().optional(),
  }),
  // All the figures that a founder has set, for one forge of an idea or for an idea that has had none.
  z.object({ type: z.literal("figures"), ...stamp, ideaId: IdeaId, runId: z.string().optional(), figures: OwnFigures }),
  z.object({
    type: z.literal("decision"),
    ...stamp,
    ideaId: IdeaId.optional(),
    slug: z.string(),
    status: IdeaStatus,
    note: z.string().optional(),
    file: z.string().optional(),
  }),
  z.object({ type: z.literal("notified"), ...stamp, key: z.string() }),
]);
export type HistoryEntry = z.infer<typeof HistoryEntry>;

/** A discovered or imported idea as it stands after every run and decision. */
export interface DiscoveredIdea extends ScoredIdea {
  status: IdeaStatus;
  /** What a person wrote with their decision. */
  note?: string | undefined;
  /** Its findings, from every run. */
  support: Finding[];
  created: string;
  discoveryRun: string;
  scoredAt: string;
}

export interface StoredIdea {
  id: string;
  /** Its label for people, which no other idea in the workspace has. */
  slug: string;
  title: string;
  /** Its texts, the oldest first. */
  versions: string[];
  /** Its runs and the decisions on it, the oldest first. */
  events: { at: string; kind: string; runId?: string; outcome: string; files?: string[] }[];
  /** What each forge's sums start from, and the figures that the founder has set since. The oldest first. */
  numbers: { runId?: string | undefined; basis: NumbersBasis | null; figures: OwnFigures }[];
  folder?: string;
  discovered?: DiscoveredIdea;
}
