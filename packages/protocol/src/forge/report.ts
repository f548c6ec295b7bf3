import { z } from "zod";
import { ToolError } from "../research/sources.ts";
import { Spend } from "../spend.ts";
import { Lines } from "../typed.ts";
import { Assessment, Translation } from "./assessment.ts";
import { Intent } from "./brief.ts";
import { CheckedConcern, ForgeEvidence } from "./evidence.ts";
import { ClosingCheck, Gauntlet, Stage } from "./gauntlet.ts";
import { Business, Contender, ContenderId, Match } from "./match.ts";
import { CheapestTest, Memo, Verdicts } from "./memo.ts";
import { Numbers } from "./numbers.ts";
import { Judging, Mode } from "./request.ts";

/** Round 0 is the champion's own axis, and the round after the final is the gauntlet. */
export const Change = z.object({
  round: z.int(),
  stage: z.enum(["axis", "match", "gauntlet"]),
  objection: z.string(),
  change: z.string(),
});
export type Change = z.infer<typeof Change>;

/** All of it is about the text that the closing check picked. In format 1 it is about the final text. */
export const ForgeResult = z.object({
  idea: z.string(),
  picked: Stage.optional(),
  business: Business.optional(),
  riskiestAssumption: z.string().optional(),
  openRisks: Lines.optional(),
  weaknesses: z.array(CheckedConcern).optional(),
  champion: ContenderId.nullable(),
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

/**
 * The document that `forge --json` prints, and the sidecar of the transcript.
 * A quick forge has no tournament, and one of format 1 has no assessment, verdict, numbers or memo.
 */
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
  judging: Judging.nullable(),
  constraints: Lines,
  founder: z.string().optional(),
  intent: Intent,
  assessment: Assessment.optional(),
  verdict: Verdicts.optional(),
  /** Null where the idea is no business. */
  numbers: Numbers.nullable().optional(),
  memo: Memo.optional(),
  /** The warnings that change the decision, in the memo's language. */
  cautions: Lines.optional(),
  translation: Translation.optional(),
  evidence: ForgeEvidence.optional(),
  toolErrors: z.array(ToolError).optional(),
  contenders: z.array(Contender),
  rounds: z.array(Match),
  gauntlet: Gauntlet.nullable(),
  closingCheck: ClosingCheck.nullable(),
  result: ForgeResult,
  models: z.object({ argued: Lines, judged: Lines, sameFamily: z.boolean() }),
  spend: Spend,
  files: Lines,
});
export type ForgeReport = z.infer<typeof ForgeReport>;

export type WithTournament<Report> = Report & { gauntlet: Gauntlet; closingCheck: ClosingCheck };
export type TournamentReport = WithTournament<ForgeReport>;

export const hasTournament = <Report extends Pick<ForgeReport, "gauntlet" | "closingCheck">>(
  report: Report,
): report is WithTournament<Report> => report.gauntlet !== null && report.closingCheck !== null;
