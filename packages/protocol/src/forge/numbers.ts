import { z } from "zod";

/** In the order that settles a tie for the deciding input. */
export const InputName = z.enum([
  "price",
  "salesPerYear",
  "costPerSale",
  "costToWin",
  "yearsKept",
  "fixedCosts",
  "reachable",
]);
export type InputName = z.infer<typeof InputName>;

/** Within these bounds no sum overflows. */
export const Amount = z
  .number("must be a number")
  .min(0, "must not be negative")
  .max(1e15, "is too large")
  .refine((value) => value <= 0 || value >= 1e-9, "is too small");

export const Range = z.object({ low: Amount, likely: Amount, high: Amount });
export type Range = z.infer<typeof Range>;

export const Origin = z.enum(["guess", "recalled", "evidence", "founder", "measured"]);
export type Origin = z.infer<typeof Origin>;

export const NumberInput = Range.extend({ origin: Origin, reason: z.string() });
export type NumberInput = z.infer<typeof NumberInput>;

export const NumberInputs = z.record(InputName, NumberInput);
export type NumberInputs = z.infer<typeof NumberInputs>;

/** The inputs that a founder has set. */
export const OwnFigures = z.partialRecord(InputName, Range);
export type OwnFigures = z.infer<typeof OwnFigures>;

/** What the sums start from. `currency` is an ISO 4217 code. */
export const NumbersBasis = z.object({ currency: z.string().nullable(), inputs: NumberInputs });
export type NumbersBasis = z.infer<typeof NumbersBasis>;

/** What `numbers --json` prints. The results are at the likely values. */
export const Numbers = NumbersBasis.extend({
  marginPerYear: z.number(),
  netPerYear: z.number(),
  profitPerYear: z.number(),
  paybackMonths: z.number().nullable(),
  customersNeeded: z.number().nullable(),
  decidingInput: InputName.nullable(),
  breakEven: z.number().nullable(),
});
export type Numbers = z.infer<typeof Numbers>;
