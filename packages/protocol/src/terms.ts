import { z } from "zod";

export const Role = z.enum(["contender", "judge", "research"]);
export type Role = z.infer<typeof Role>;

/** A place that one model fills for a whole run. */
export const Seat = z.enum([
  "intake",
  "contender",
  "debate",
  "judge",
  "match",
  "panel1",
  "panel2",
  "panel3",
  "evaluator",
]);
export type Seat = z.infer<typeof Seat>;
export const PANEL_SEATS = ["panel1", "panel2", "panel3"] as const satisfies Seat[];

export const Effort = z.enum(["low", "medium", "high", "xhigh", "max"]);
export type Effort = z.infer<typeof Effort>;

export const DEFAULT_MODEL = "claude-opus-5-5";

/** The name under which a request asks for whichever model an agent runs in process. */
export const LOCAL_MODEL = "local";

export const ModelName = z
  .string()
  .regex(/^[^\p{Cc}]{1,200}$/u, "must be a model's name: one line of at most 200 characters");

export const ModelChoice = z.object({ model: ModelName, effort: Effort });
export type ModelChoice = z.infer<typeof ModelChoice>;

const EarlySeats = z.looseObject({ contender: ModelChoice, judge: ModelChoice });

/** Terms of format 1 lack two seats, whose work the contender's and the judge's models did. */
function withEverySeat(stored: unknown): unknown {
  const seats = EarlySeats.safeParse(stored).data;
  return seats ? { debate: { ...seats.contender, effort: "low" }, match: seats.judge, ...seats } : stored;
}

export const ModelChoices = z.preprocess(withEverySeat, z.record(Seat, ModelChoice));
export type ModelChoices = z.infer<typeof ModelChoices>;

export const SeatOptions = z.partialRecord(Seat, z.strictObject(ModelChoice.shape).partial());
export type SeatOptions = z.infer<typeof SeatOptions>;

/** What one source (a flag, a file, a message) says about models. The more specific field wins. */
export const ModelOptions = z.object({
  model: ModelName.optional(),
  judgeModel: ModelName.optional(),
  debateModel: ModelName.optional(),
  models: SeatOptions.optional(),
});
export type ModelOptions = z.infer<typeof ModelOptions>;

/** Totals for the whole run, never increments. `maxUsd` is null where no price is known. */
export const Cap = z.object({ maxCalls: z.int().min(0), maxUsd: z.number().min(0).nullable() });
export type Cap = z.infer<typeof Cap>;

export const CapOptions = z.object({
  maxCalls: z.int().min(0).optional(),
  maxUsd: z.number().min(0).optional(),
});
export type CapOptions = z.infer<typeof CapOptions>;

/** Who works on a run and how much it may spend. A run with no cap has no go-ahead. */
export const Terms = z.object({ casting: ModelChoices, cap: Cap.nullable() });
export type Terms = z.infer<typeof Terms>;

export const RunOptions = z.object({ ...CapOptions.shape, ...ModelOptions.shape });
export type RunOptions = z.infer<typeof RunOptions>;
