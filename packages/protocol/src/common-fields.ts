import { z } from "zod";
import { badField } from "./errors.ts";
import { MessageFormat } from "./format.ts";
import { Id } from "./ids.ts";
import { SourceNames } from "./research/sources.ts";
import { RunOptions } from "./terms.ts";
import { Language } from "./typed.ts";

/** The fields that every job takes. Either cap is the go-ahead, and without one the run waits for it. */
export const COMMON_FIELDS = {
  format: MessageFormat,
  id: Id.optional(),
  language: Language.optional(),
  attended: z
    .boolean()
    .optional()
    .describe("The sender stays with the run: it gives the go-ahead, and writes the files."),
  ...RunOptions.shape,
};

export const RESEARCH_FIELDS = {
  sources: z
    .union([SourceNames, z.string().regex(/^[\w, -]*$/)])
    .optional()
    .describe('Only these sources: a list, or names with commas, or "none".'),
};

/** The names in an input's `sources`. Null stands for all that there are. */
export function sourcesNamed(given: string | string[] | undefined): string[] | null {
  if (given === undefined) return null;
  const names = [given]
    .flat()
    .flatMap((part) => part.toLowerCase().split(/[\s,]+/))
    .filter(Boolean);
  if (String(names) === "none") return [];
  const parsed = SourceNames.safeParse([...new Set(names)]);
  if (!parsed.success || given === "") throw badField("sources", 'must be names with commas between them, or "none"');
  return parsed.data;
}
