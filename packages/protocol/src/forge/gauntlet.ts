import { z } from "zod";
import { Lines } from "../typed.ts";
import { IntentCheck } from "./brief.ts";
import { CheckedConcern, Cites } from "./evidence.ts";
import { ContenderId, Edit, Version } from "./match.ts";

/** An objection from a match or, with no match, a weakness that a contender declared of itself. */
export const Criticism = z.object({
  text: z.string(),
  against: ContenderId,
  match: z.int().nullable(),
  /** The winner's editor left it for a test to settle. */
  needsTest: z.boolean().optional(),
});
export type Criticism = z.infer<typeof Criticism>;

export const Fate = z.object({ fate: z.enum(["answered", "untouched", "open"]), grounds: z.string() });
export type Fate = z.infer<typeof Fate>;

export const Critique = z.object({
  objection: z.string(),
  cites: Cites,
  riskiestAssumption: z.string(),
  /** One for each criticism, in the order given. */
  fates: z.array(Fate),
  intent: IntentCheck,
});
export type Critique = z.infer<typeof Critique>;

export const OpenObjection = z.object({ text: z.string(), openBecause: z.string().nullable() });
export type OpenObjection = z.infer<typeof OpenObjection>;

/** `answered` and `covers` hold the text of the objections that the writer pointed to. */
export const FinalAmendment = Version.extend({
  change: z.string(),
  answered: Lines,
  openRisks: z.array(z.object({ risk: z.string(), covers: Lines })),
  riskiestAssumption: z.string(),
});
export type FinalAmendment = z.infer<typeof FinalAmendment>;

export const Gauntlet = z.object({
  objection: z.string(),
  cites: Cites,
  /** Whether the final text answers each weakness that the forge was given. */
  weaknesses: z.array(CheckedConcern).optional(),
  /** The critic's, as reworded to fit the last edit. */
  riskiestAssumption: z.string(),
  amendedIdea: z.string(),
  openRisks: Lines,
  edit: Edit,
  /** `amended`: the critic found it open, and the last edit's writer says that the edit answers it. */
  criticisms: z.array(Criticism.extend({ ...Fate.shape, amended: z.boolean() })),
  intent: IntentCheck,
});
export type Gauntlet = z.infer<typeof Gauntlet>;

export const Stage = z.enum(["seed", "champion", "final"]);
export type Stage = z.infer<typeof Stage>;

export const ClosingCheck = z.object({
  readings: z.array(z.object({ picked: Stage, text: z.string(), grounds: z.string() })),
  outcome: z.enum(["final-preferred", "close-call", "final-not-preferred", "not-checked"]),
});
export type ClosingCheck = z.infer<typeof ClosingCheck>;
