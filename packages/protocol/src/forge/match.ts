import { z } from "zod";
import { Cites } from "./evidence.ts";

/** The number of a contender's axis, which is also its seeding. */
export const ContenderId = z.int().min(1);

/** How a version of the idea earns: who pays from which budget, how much, how they are reached, and how it grows. */
export const Business = z.object({ payer: z.string(), price: z.string(), channel: z.string(), growth: z.string() });
export type Business = z.infer<typeof Business>;

/** One version of the idea. The founder's own has only its text. */
export const Version = z.object({ text: z.string(), business: Business.optional() });
export type Version = z.infer<typeof Version>;

export const Variant = Version.extend({ rationale: z.string(), selfWeakness: z.string() });
export type Variant = z.infer<typeof Variant>;

export const Contender = z.object({
  id: ContenderId,
  axis: z.string(),
  ...Variant.shape,
  /** The contender whose text this one still rewords, after being asked again. */
  rewords: ContenderId.nullable(),
});
export type Contender = z.infer<typeof Contender>;

const Place = z.union([z.object({ contender: ContenderId }), z.object({ winnerOf: z.int() })]);

/** One match of the bracket, before anyone has reached it. */
export const BracketMatch = z.object({ match: z.int(), round: z.int(), places: z.tuple([Place, Place]) });
export type BracketMatch = z.infer<typeof BracketMatch>;

export const Scores = z.object({
  impact: z.number(),
  feasibility: z.number(),
  robustness: z.number(),
  defensibility: z.number(),
  clarity: z.number(),
});
export type Scores = z.infer<typeof Scores>;

export const Criterion = Scores.keyof();
export type Criterion = z.infer<typeof Criterion>;

export const Quotes = z.object({ top: z.string(), bottom: z.string() });

export const SideReading = z.object({
  grounds: z.string(),
  scores: Scores,
  quotes: Quotes,
  /** The strongest valid objection that this side raised against the other. */
  objection: z.string(),
  keepsIntent: z.boolean(),
});
export type SideReading = z.infer<typeof SideReading>;

/** One judge's reading of a match in one order. `unanswered` names the side whose objection stands. */
export const Reading = z.object({
  a: SideReading,
  b: SideReading,
  unanswered: z.enum(["neither", "a", "b"]),
  prefers: z.enum(["a", "b"]).optional(),
});
export type Reading = z.infer<typeof Reading>;

export const DecidedBy = z.enum(["total", "robustness", "unrebutted-objection", "clarity", "seeding", "panel"]);
export type DecidedBy = z.infer<typeof DecidedBy>;

const byContender = <Value extends z.ZodType>(value: Value): z.ZodRecord<z.ZodString, Value> =>
  z.record(z.string(), value);

export const JudgeVerdict = z.object({
  scores: byContender(Scores.extend({ total: z.number() })),
  quotes: byContender(Quotes),
  grounds: byContender(z.string()),
  keepsIntent: byContender(z.boolean()),
  winner: ContenderId,
  loser: ContenderId,
  decidedBy: DecidedBy,
  closeCall: z.boolean(),
  /** The side that every reading would back, whatever the scores. */
  preferred: ContenderId.optional(),
  /** The loser's best objection to the winner. */
  objection: z.string(),
  /** The winner's best objection to the loser. */
  winningObjection: z.string(),
});
export type JudgeVerdict = z.infer<typeof JudgeVerdict>;

export const Verdict = JudgeVerdict.extend({ panel: z.array(JudgeVerdict).optional() });
export type Verdict = z.infer<typeof Verdict>;

export const EditMethod = z.enum(["narrowing", "removing", "replacing", "adding", "none"]);

export const Amendment = Version.extend({ how: EditMethod, change: z.string(), needsTest: z.boolean().optional() });
export type Amendment = z.infer<typeof Amendment>;

export const Edit = z.object({
  before: z.string(),
  after: z.string(),
  change: z.string(),
  how: EditMethod,
  noOp: z.boolean(),
  /** As it stands after the edit. */
  business: Business.optional(),
  /** Only a test can settle the objection, so it stays an open risk. */
  needsTest: z.boolean().optional(),
});
export type Edit = z.infer<typeof Edit>;

export const Exchange = z.object({
  kind: z.enum(["opening", "rebuttal"]),
  by: ContenderId,
  text: z.string(),
  cites: Cites,
});
export type Exchange = z.infer<typeof Exchange>;

export const Match = z.object({
  match: z.int(),
  round: z.int(),
  pair: z.tuple([ContenderId, ContenderId]),
  variants: byContender(z.string()),
  exchanges: z.array(Exchange),
  judge: Verdict,
  carryForward: Edit,
});
export type Match = z.infer<typeof Match>;
