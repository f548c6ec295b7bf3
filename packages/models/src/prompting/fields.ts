import { z } from "zod";

/** Prose that says something. */
export const prose = (): z.ZodString => z.string().trim().min(1, "must not be empty");

/** One of a few lower-case words. Claude may answer an enum in another letter case. */
export function oneOf<const Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  return z.preprocess((word) => (typeof word === "string" ? word.toLowerCase() : word), z.enum(words));
}

/** The number of an item that the prompt shows. With no `count`, the field is the same in every call. */
export function pointer(count?: number): z.ZodInt {
  const from = z.int().min(1);
  return count === undefined ? from : from.max(count, `must be one of the numbers shown, from 1 to ${count}`);
}
