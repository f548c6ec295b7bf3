import { z } from "zod";
import { Lane } from "../diagnosis/request.ts";
import { Lines } from "../typed.ts";
import { Assessment } from "./assessment.ts";
import { OwnFigures } from "./numbers.ts";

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

export const IntentCheck = z.record(IntentPart, z.enum(["kept", "changed"]));
export type IntentCheck = z.infer<typeof IntentCheck>;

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
  evidence: z
    .object({ findings: Lines, weaknesses: Lines, pivots: Lines, diagnosis: z.string().optional() })
    .optional(),
  founder: z.string().optional(),
  figures: OwnFigures.optional(),
  assessment: Assessment.optional(),
});
export type Brief = z.infer<typeof Brief>;

/** As much of a brief as does not reveal the founder's own idea. */
export const BlindBrief = Brief.pick({ constraints: true, language: true, founder: true });
export type BlindBrief = z.infer<typeof BlindBrief>;
