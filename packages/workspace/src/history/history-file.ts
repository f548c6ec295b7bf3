import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { HistoryEntry } from "@ideasmith/protocol";
import { writeFailed } from "../output/write.ts";

export const HISTORY_FILE = ".factory/discovery/ledger.jsonl";

/** Each line that is JSON, with its place. Any other is named in `damage`, unless it is one of git's conflict marks. */
export function* readLines(root: string, damage: string[]): Generator<[place: string, value: unknown]> {
  const path = join(root, HISTORY_FILE);
  const text = existsSync(path) ? new TextDecoder().decode(readFileSync(path)) : "";
  for (const [index, line] of text.split("\n").entries()) {
    const place = `Line ${index + 1} of ${HISTORY_FILE}`;
    try {
      yield [place, JSON.parse(line)];
    } catch {
      if (!/^(\s*$|[<=>|]{7})/.test(line)) damage.push(`${place} is damaged, and was not read. Mend it, or delete it.`);
    }
  }
}

export function appendLines(root: string, entries: HistoryEntry[]): void {
  const path = join(root, HISTORY_FILE);
  const lines = entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");
  try {
    mkdirSync(dirname(path), { recursive: true });
    // The line break in front sets them apart from a torn line.
    appendFileSync(path, (existsSync(path) ? "\n" : "") + lines, { flush: true });
  } catch (cause) {
    throw writeFailed(HISTORY_FILE, cause);
  }
}
