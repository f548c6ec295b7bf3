import { z } from "zod";
import { Lane } from "../diagnosis/request.ts";
import { Lines } from "../typed.ts";

/** Each part is null where the founder left it open. */
export const Intent = z.object({
  user: z.string().nullable(),
  problem: z.string().nullable(),
  mechanism: z.string().nullable(),
  price: z.string().nullable(),
});
export type Intent = z.infer<typeof Intent>;

export const IntentPart = Intent.keyof();
export type IntentPart = z.infer<typeof IntentPart>;

export const Intake = z.object({
  status: z.enum(["ready", "vague", "several"]),
  name: z.string(),
  language: z.string(),
  intent: Intent,
  questions: Lines,
  ideas: Lines,
  lane: Lane.optional(),
  market: z.string().optional(),
});
export type Intake = z.infer<typeof Intake>;

/** What every writer and judge knows of the founder's wishes. */
export const Brief = z.object({
  seed: z.string(),
  intent: Intent,
  constraints: Lines,
  language: z.string(),
  /** Where the idea was researched or diagnosed. */
  evidence: z.object({ findings: Lines, weaknesses: Lines, pivots: Lines }).optional(),
});
export type Brief = z.infer<typeof Brief>;
