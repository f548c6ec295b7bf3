import { Angle, SourceName } from "@ideasmith/protocol";
import { z } from "zod";

/** Keys with dots between them. */
const Path = z.string().min(1);

/** How to ask an MCP tool that answers with JSON, and where in its answer each thing is. */
export const Mapping = z.strictObject({
  tool: z.string().min(1),
  offers: z.array(z.enum([...Angle.options, "stack"])).default(["web"]),
  arguments: z.record(z.string(), z.json()),
  items: Path.optional(),
  url: Path,
  title: Path.optional(),
  text: z.union([Path, z.array(Path)]),
  date: Path.optional(),
  author: Path.optional(),
  error: Path.optional(),
});
export type Mapping = z.infer<typeof Mapping>;

const SourceSettings = z.strictObject({
  budget: z.int().min(0),
  perSecond: z.number().positive(),
  timeoutSeconds: z.number().positive().max(3_600),
  effort: z.enum(["low", "medium", "high"]),
  preset: z.enum(["reddit", "builtwith", "crunchbase", "producthunt"]),
  mapping: Mapping,
});

export const ResearchSettings = z
  .strictObject({
    allowPrivate: z.array(z.string()),
    readCitedPages: z.boolean(),
    sources: z.record(SourceName, SourceSettings.partial().optional()),
  })
  .partial();
export type ResearchSettings = z.infer<typeof ResearchSettings>;
