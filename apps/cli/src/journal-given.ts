import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError, MEND_THE_LINE, type RunRecord } from "@ideasmith/protocol";
import { JournalFile } from "@ideasmith/runtime";
import type { Context } from "./context.ts";

/** No id holds a dot or a slash. */
export const isPath = (operand: string): boolean => /[./\\]/.test(operand);

export function tellOfDamage({ terminal }: Context, damage: readonly string[]): void {
  for (const place of damage) terminal.say(`${place} is damaged, and is passed over.`);
}

export function readJournal(context: Context, path: string): RunRecord[] {
  if (!existsSync(resolve(context.cwd, path))) throw new InputError(`${path} does not exist.`);
  const { records, damage } = new JournalFile(resolve(context.cwd, path)).catchUp();
  if (!records.has("requested")) {
    throw records.size > 0 && damage[0]
      ? new InputError(`${damage[0]} is damaged.`, { hint: MEND_THE_LINE })
      : new InputError(`${path} is not the journal of a run.`);
  }
  tellOfDamage(context, damage);
  return [...records.values()];
}
