import {
  badField,
  InputName,
  type IntentCheck,
  type NumberInput,
  type NumbersBasis,
  type OwnFigures,
  Range,
} from "@ideasmith/protocol";
import { recordFor } from "../lists.ts";
import { required } from "../required.ts";
import { didYouMean } from "../text/near.ts";
import { changedParts } from "./result.ts";

/** By the name of each input, one value for low, likely and high, or the three apart. */
export type GivenFigures = Partial<Record<InputName, number | Range>>;

/** Why these cannot be the values of an input, if they cannot. */
export function faultInRange(name: InputName, range: unknown): string | undefined {
  const { data, error } = Range.safeParse(range);
  if (!data) return error.issues[0]?.message;
  if (data.low > data.high) return "has its low value above its high one";
  if (data.likely < data.low || data.likely > data.high) return "has its likely value outside its range";
  return name === "yearsKept" && data.low === 0 ? "must be above 0" : undefined;
}

/** Refuses the first input at fault, by its name. */
export function parseFigures(given: Record<string, unknown>): OwnFigures {
  const entries = Object.entries(given).map(([typed, value]) => {
    const name = InputName.options.find((one) => one.toLowerCase() === typed.toLowerCase().replace(/[-_ ]/g, ""));
    if (!name) {
      const hint = [didYouMean(typed, InputName.options), `The inputs are ${InputName.options.join(", ")}.`];
      throw badField("set", `there is no input "${typed}"`, { hint: hint.filter(Boolean).join(". ") });
    }
    const range = value instanceof Object ? value : { low: value, likely: value, high: value };
    const fault = faultInRange(name, range);
    if (fault) throw badField("set", `${name} ${fault}`);
    return [name, Range.parse(range)];
  });
  return Object.fromEntries(entries);
}

/** The founder's figures in place of any others. Null where some input then has no value. */
export function applyFigures(basis: NumbersBasis | null, figures: OwnFigures): NumbersBasis | null {
  if (!basis && InputName.options.some((name) => !figures[name])) return null;
  const input = (name: InputName): NumberInput =>
    figures[name] ? { ...figures[name], origin: "founder", reason: "" } : required(basis?.inputs[name], name);
  return { currency: basis?.currency ?? null, inputs: recordFor(InputName.options, input) };
}

export const differsFrom = (basis: NumbersBasis | null, other: NumbersBasis | null): boolean =>
  InputName.options.some((name) =>
    Range.keyof().options.some((end) => basis?.inputs[name][end] !== other?.inputs[name][end]),
  );

/** Figures for the founder's idea say nothing of another business, or of a price that its best version has changed. */
export function figuresThatHold(figures: OwnFigures, intent: IntentCheck): OwnFigures {
  if (changedParts(intent).length > 0) return {};
  const { price: _, salesPerYear: __, ...others } = figures;
  return intent.price === "changed" ? others : figures;
}
