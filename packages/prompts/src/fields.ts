import { required, withoutAddresses } from "@ideasmith/rubrics";
import { z } from "zod";

/** Prose that says something. A small model may copy the prompt's first tag instead. */
export const prose = (): z.ZodString =>
  z
    .string()
    .trim()
    .min(1, "must not be empty")
    .refine((text) => !text.startsWith("<data name="), "must be prose, not a tag");

/** One of a few lower-case words. Claude may answer an enum in another letter case. */
export function oneOf<const Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  return z.preprocess((word) => (typeof word === "string" ? word.toLowerCase() : word), z.enum(words));
}

/** Anthropic compiles each schema that it meets, so a pointer's bound, which varies between calls, is kept beside it. */
const BOUNDS = z.registry<{ maximum: number }>();

/** The number of one of the items that the prompt shows. */
export const pointer = ({ length }: readonly unknown[], least = 1): z.ZodInt =>
  z
    .int()
    .min(least)
    .refine((n) => n <= length, `must be one of the numbers shown, from ${least} to ${length}`)
    .register(BOUNDS, { maximum: length });

/** With every pointer's bound, for a server that makes a grammar of it. */
export const boundedJsonSchema = (schema: z.ZodType): z.core.JSONSchema.BaseSchema =>
  z.toJSONSchema(schema, { metadata: BOUNDS });

export const itemAt = <Item>(items: readonly Item[], n: number): Item => required(items[n - 1], `item ${n}`);

/** Prose for a report whose every address was retrieved. Any that the model writes is taken out. */
export const unlinkedProse = (): z.ZodString => prose().overwrite(withoutAddresses);

/** The items that the pointers point to, each once. */
export function pointedTo<Item>(items: readonly Item[], pointers: readonly number[]): Item[] {
  return [...new Set(pointers)].map((n) => itemAt(items, n));
}

/** A required key for each of `count` numbered items, so that none can be skipped. */
export function forEachNumber<Value>(count: number, value: z.ZodType<Value>): z.ZodType<Record<string, Value>> {
  return z.object(Object.fromEntries(Array.from({ length: count }, (_, index) => [index + 1, value])));
}

/** The values of such a reply, in the order of their numbers. */
export const inOrder = <Value>(byNumber: Record<string, Value>): Value[] => Object.values(byNumber);

/**
 * One entry for each of `count` numbered items, where there may be too many for a key each:
 * a provider refuses a schema of some 70 properties.
 */
export function listByNumber<Shape extends z.ZodRawShape>(
  count: number,
  shape: Shape,
): z.ZodArray<z.ZodObject<{ number: z.ZodInt } & Shape>> {
  return z
    .array(z.object({ number: z.int().min(1), ...shape }))
    .length(count, `must have one entry for each of the ${count} numbers`);
}

/** The entries of such a list, in the order of their numbers. */
export const sortedByNumber = <Entry extends { number: number }>(entries: Entry[]): Omit<Entry, "number">[] =>
  entries.toSorted((a, b) => a.number - b.number).map(({ number: _, ...entry }) => entry);
