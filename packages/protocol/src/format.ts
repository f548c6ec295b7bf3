import { z } from "zod";
import { describeIssues, InputError } from "./errors.ts";

/** The version of every stored record and queued task. */
export const FORMAT = 1;

export class NewerFormatError extends InputError {}

const Newer = z.object({ format: z.int().gt(FORMAT) });

export function parseVersioned<Value>(schema: z.ZodType<Value>, value: unknown, source: string): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const newer = Newer.safeParse(value).data;
  if (!newer) throw new InputError(`${source} cannot be read (${describeIssues(parsed.error)}).`);
  throw new NewerFormatError(`${source} is in format ${newer.format}, and this version reads up to ${FORMAT}.`, {
    hint: "Upgrade Ideasmith to open it.",
  });
}
