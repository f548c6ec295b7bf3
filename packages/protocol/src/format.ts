import { z } from "zod";
import { badFile, describeIssues, InputError } from "./errors.ts";

/** Each stored thing has a format of its own. A number rises when an older release could no longer read it rightly. */
export const FORMATS = { journal: 1, message: 1, queuedTask: 2, history: 2, cache: 1, watch: 1, diagnosis: 1 } as const;

export const MessageFormat = z
  .literal(FORMATS.message, `must be ${FORMATS.message}, the only format that this version reads`)
  .optional();

/** `source` says where the value lies. One in a newer format is refused as that, and never half read. */
export function parseStored<Value>(
  store: keyof typeof FORMATS,
  schema: z.ZodType<Value>,
  value: unknown,
  source: string,
): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const newer = z.object({ format: z.int().gt(FORMATS[store]) }).safeParse(value).data;
  if (!newer) throw badFile(source, `${source} cannot be read (${describeIssues(parsed.error)}).`);
  throw new InputError(`${source} is in format ${newer.format}, and this version reads up to ${FORMATS[store]}.`, {
    code: "newer-format",
    hint: "Upgrade Ideasmith to open it.",
  });
}
