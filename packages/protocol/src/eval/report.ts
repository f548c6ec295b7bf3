import { z } from "zod";
import { Mode } from "../forge/request.ts";
import { Spend } from "../spend.ts";
import { Lines } from "../typed.ts";
import { Arm, Planted, Referee } from "./request.ts";

/** What one arm made of one idea. Calls that arms share count in full for each. */
export const Product = z.object({
  arm: Arm,
  text: z.string(),
  /** All that the founder would read, where the arm gives more than a text. */
  advice: z.string().optional(),
  spend: Spend,
  /** The sum of its calls' durations, however they overlapped. */
  seconds: z.number(),
  /** Null unless the idea had a planted flaw. `namedBy` is the arm's own criticism that names it. */
  flaw: z
    .object({ namedBy: z.string().nullable(), repaired: z.boolean(), kept: z.boolean(), grounds: z.string() })
    .nullable(),
});
export type Product = z.infer<typeof Product>;

/** The last arm's text against a rival's. It takes both orders to win or lose, and `split` says that they disagreed. */
export const ArmComparison = z.object({
  rival: Arm,
  outcome: z.enum(["win", "tie", "loss"]),
  split: z.boolean(),
  /** With the rival as B, then as A. There are none where the two texts are the same. */
  grounds: Lines,
});
export type ArmComparison = z.infer<typeof ArmComparison>;

export const Trial = z.object({
  idea: z.string(),
  planted: Planted.nullable(),
  products: z.array(Product),
  bouts: z.array(ArmComparison),
  adviceBouts: z.array(ArmComparison).optional(),
});
export type Trial = z.infer<typeof Trial>;

export const Control = z.object({
  referee: Referee,
  name: z.enum(["itself", "padded", "flawed", "orders"]),
  right: z.int(),
  of: z.int(),
  passed: z.boolean(),
});
export type Control = z.infer<typeof Control>;

/** A share of the ideas, with its 95% Wilson interval. */
export const Rate = z.object({ count: z.number(), of: z.int(), low: z.number(), high: z.number() });
export type Rate = z.infer<typeof Rate>;

export const Comparison = z.object({
  arm: Arm,
  rival: Arm,
  wins: z.int(),
  ties: z.int(),
  losses: z.int(),
  /** Ties in which the two orders disagreed. */
  splits: z.int(),
  /** A tie counts as half a win. */
  rate: Rate,
  finding: z.enum(["better", "worse", "not shown"]),
});
export type Comparison = z.infer<typeof Comparison>;

/** Means over the ideas. */
export const ArmSummary = z.object({
  arm: Arm,
  calls: z.number(),
  tokens: z.number(),
  usd: z.number().nullable(),
  seconds: z.number(),
  words: z.number(),
  flaws: z.object({ named: Rate, repaired: Rate, kept: Rate, repairedAndKept: Rate }).nullable(),
});
export type ArmSummary = z.infer<typeof ArmSummary>;

/** The document that `eval --json` prints. */
export const EvalReport = z.object({
  runId: z.string(),
  kind: z.literal("eval"),
  status: z.literal("completed"),
  date: z.iso.date(),
  mode: Mode,
  warnings: Lines,
  comparisons: z.array(Comparison),
  /** Of the whole advice, among the arms that give any. */
  adviceComparisons: z.array(Comparison).optional(),
  arms: z.array(ArmSummary),
  controls: z.array(Control),
  trials: z.array(Trial),
  models: z.object({ argued: Lines, judged: Lines, evaluated: Lines }),
  spend: Spend,
  files: Lines,
});
export type EvalReport = z.infer<typeof EvalReport>;

export const Preference = z.enum(["a", "b", "neither"]);
export type Preference = z.infer<typeof Preference>;
