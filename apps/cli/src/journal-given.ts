import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError, type RunRecord } from "@ideasmith/protocol";
import { JournalFile } from "@ideasmith/runtime";
import type { Context } from "./context.ts";

/** No id holds a dot or a slash. */
export const isPath = (operand: string): boolean => /[./\\]/.test(operand);

export function readJournal({ cwd }: Context, path: string): RunRecord[] {
  if (!existsSync(resolve(cwd, path))) throw new InputError(`${path} does not exist.`);
  const { records, damage } = new JournalFile(resolve(cwd, path)).catchUp();
  if (!records.has("requested")) {
    throw new InputError(
      records.size > 0 && damage[0] ? `${damage[0]} is damaged.` : `${path} is not the journal of a run.`,
    );
  }
  return [...records.values()];
}
