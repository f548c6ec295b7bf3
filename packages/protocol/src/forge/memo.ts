import { z } from "zod";
import { Citation } from "../research/finding.ts";
import { Lines } from "../typed.ts";
import { IdeaVerdict } from "./assessment.ts";
import { IntentCheck } from "./brief.ts";
import { NumbersBasis } from "./numbers.ts";

/** Of `planned` people who are asked, `pass` or more pass the test, and `stop` or fewer end the idea. */
export const PlannedTest = z.object({
  /** What to find out before the test, in a day or two. */
  firstCheck: z.string(),
  what: z.string(),
  withWhom: z.string(),
  /** The payment or commitment that is counted. */
  counts: z.string(),
  planned: z.int(),
  pass: z.int(),
  stop: z.int(),
  days: z.int(),
  cost: z.string(),
});
export type PlannedTest = z.infer<typeof PlannedTest>;

/** A forge of format 1 has only the keys that are required here. */
export const CheapestTest = PlannedTest.partial({
  firstCheck: true,
  counts: true,
  planned: true,
  pass: true,
  stop: true,
}).extend({ howMany: z.string(), stopIf: z.string() });
export type CheapestTest = z.infer<typeof CheapestTest>;

export const NumbersAndTest = z.object({
  intent: IntentCheck,
  /** Null where the idea is no business. */
  basis: NumbersBasis.nullable(),
  riskiestAssumption: z.string(),
  test: PlannedTest,
});
export type NumbersAndTest = z.infer<typeof NumbersAndTest>;

export const MemoPart = z.object({ kind: z.enum(["heading", "paragraph", "item"]), text: z.string() });
export type MemoPart = z.infer<typeof MemoPart>;

/** The prose of the memo, with its figures placed. A text is empty where there is nothing to say. */
export const Memo = z.object({
  advice: z.array(MemoPart),
  /** What the advice and the verdicts' reasons point to, as [1], [2] and so on. */
  sources: z.array(Citation),
  /** The writer's own sums that were still wrong after a repair. */
  wrongSums: Lines,
  /** Whether the advice holds the test's lines. If not, code adds the best version, its sums and its test. */
  givesTest: z.boolean(),
  /** After a pivot, the best version that keeps the founder's intent. */
  keepsIntent: z.string(),
  /** How the verdicts stand to those of a diagnosis. */
  onDiagnosis: z.string(),
  otherDirections: Lines,
});
export type Memo = z.infer<typeof Memo>;

/** `best` is null where the memo could not be written. */
export const Verdicts = z.object({
  asGiven: IdeaVerdict,
  asGivenReason: z.string(),
  best: IdeaVerdict.nullable(),
  bestReason: z.string(),
});
export type Verdicts = z.infer<typeof Verdicts>;
