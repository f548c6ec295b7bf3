import { z } from "zod";
import { Finding } from "../research/finding.ts";
import { Lines } from "../typed.ts";

/** Something that a forge is asked to answer: a diagnosed weakness, or the founder's own objection. */
export const Concern = z.object({
  name: z.string(),
  text: z.string(),
  /** No wording can answer it: only research can. */
  isGap: z.boolean(),
});
export type Concern = z.infer<typeof Concern>;

/** What is known of an idea before it is forged. */
export const ForgeEvidence = z.object({
  findings: z.array(Finding).max(40),
  weaknesses: z.array(Concern).max(20),
  pivots: Lines.max(5),
  /** What a diagnosis concluded. */
  diagnosis: z.string().max(2_000).optional(),
});
export type ForgeEvidence = z.infer<typeof ForgeEvidence>;

export const ConcernFate = z.object({ fate: z.enum(["answered", "partly", "open", "unknown"]), grounds: z.string() });
export type ConcernFate = z.infer<typeof ConcernFate>;

export const CheckedConcern = Concern.extend(ConcernFate.shape);
export type CheckedConcern = z.infer<typeof CheckedConcern>;

/** The numbers, from 1, of the findings that a text points to. */
export const Cites = z.array(z.int().min(1)).optional();
