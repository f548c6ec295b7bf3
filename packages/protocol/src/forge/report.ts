import { z } from "zod";
import { ToolError } from "../research/sources.ts";
import { Spend } from "../spend.ts";
import { Lines } from "../typed.ts";
import { Intent } from "./brief.ts";
import { ForgeEvidence } from "./evidence.ts";
import { CheapestTest, ClosingCheck, Gauntlet } from "./gauntlet.ts";
import { Contender, ContenderId, Match } from "./match.ts";
import { Judging, Mode } from "./request.ts";

/** Round 0 is the champion's own axis, and the round after the final is the gauntlet. */
export const Change = z.object({
  round: z.int(),
  stage: z.enum(["axis", "match", "gauntlet"]),
  objection: z.string(),
  change: z.string(),
});
export type Change = z.infer<typeof Change>;

export const ForgeResult = z.object({
  idea: z.string(),
  champion: ContenderId,
  changes: z.array(Change),
  cheapestTest: CheapestTest,
  warnings: Lines,
  pivot: z.boolean(),
  /** After a pivot, the furthest-advanced variant that kept the intent. */
  keptIntent: z.object({ contender: ContenderId, round: z.int(), text: z.string() }).nullable(),
  /** Figures and web addresses in the idea that the founder never gave. */
  checkBeforeRepeating: Lines,
});
export type ForgeResult = z.infer<typeof ForgeResult>;

/** The document that `forge --json` prints, and the sidecar of the transcript. */
export const ForgeReport = z.object({
  runId: z.string(),
  kind: z.literal("forge"),
  status: z.literal("completed"),
  date: z.iso.date(),
  name: z.string(),
  /** Of the idea, in the workspace that has filed the report. */
  slug: z.string().optional(),
  seed: z.string(),
  mode: Mode,
  judging: Judging,
  constraints: Lines,
  intent: Intent,
  evidence: ForgeEvidence.optional(),
  toolErrors: z.array(ToolError).optional(),
  contenders: z.array(Contender),
  rounds: z.array(Match),
  gauntlet: Gauntlet,
  closingCheck: ClosingCheck,
  result: ForgeResult,
  models: z.object({ argued: Lines, judged: Lines, sameFamily: z.boolean() }),
  spend: Spend,
  files: Lines,
});
export type ForgeReport = z.infer<typeof ForgeReport>;
