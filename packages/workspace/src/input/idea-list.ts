import type { Readable } from "node:stream";
import { badFile, Idea } from "@ideasmith/protocol";
import { ideaFrom, readProse } from "./idea.ts";
import { tableIn } from "./table.ts";

interface Entry {
  /** Where it stands in the file, as in "Line 3". */
  place: string;
  idea: string;
}

const LIST_MARK = /^(?:[-*•]|\d+[.)])\s+(?:\[[ x]\]\s+)?/;

const holdsWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

const indentOf = (line: string): number => line.search(/\S/);

/**
 * Bullets and numbering are taken off, and front matter, headings and rules are passed over.
 * What is indented under a list item belongs to that item.
 */
function entriesOfList(text: string): Entry[] {
  const frontMatter = /^---\n[\w-]+:.*?\n---\n/s.exec(text)?.[0].split("\n").length ?? 0;
  const lines = text.split("\n");
  const entries: (Entry & { indent: number })[] = [];
  for (const [index, raw] of lines.entries()) {
    const line = raw.trim();
    const isHeading = /^#+\s/.test(line) || /^=+\s*$/.test(lines[index + 1] ?? "");
    if (index + 1 < frontMatter || isHeading || !holdsWords(line)) continue;
    const [idea, last] = [line.replace(LIST_MARK, ""), entries.at(-1)];
    if (last && indentOf(raw) > last.indent + 1) last.idea += `\n${idea}`;
    else
      entries.push({
        place: `Line ${index + 1}`,
        idea,
        indent: LIST_MARK.test(line) ? indentOf(raw) : Number.POSITIVE_INFINITY,
      });
  }
  return entries;
}

const IDEA_COLUMNS = new Set(["idea", "ideas"]);

/** Only its name tells a header from a first idea, and the ideas from the notes beside them. */
function entriesOfSheet(text: string, name: string): Entry[] {
  const { columns, rows } = tableIn(text, name, IDEA_COLUMNS);
  const column = columns.findIndex((header) => IDEA_COLUMNS.has(header));
  if (column === -1) {
    throw badFile(name, `${name} has no column named "idea".`, { hint: "Put that word above the ideas." });
  }
  return rows
    .map((cells, row) => ({ place: `Entry ${row + 1}`, idea: cells[column] ?? "" }))
    .filter(({ idea }) => holdsWords(idea));
}

/** One idea on each line, or in each row of a spreadsheet's export. */
export async function readIdeaList(
  source: Readable,
  name: string,
  { most = 1_000, each = Idea } = {},
): Promise<string[]> {
  const text = await readProse(source, name, { bytes: 5e6, exceeded: "is larger than 5 MB, the limit" });
  const entries = /\.[ct]sv$/i.test(name) ? entriesOfSheet(text, name) : entriesOfList(text);
  const ideas = entries.map(({ place, idea }) => ideaFrom(idea, `${place} of ${name}`, each));
  if (ideas.length === 0) throw badFile(name, `${name} holds no ideas.`, { hint: "Give one on each line." });
  if (ideas.length > most) throw badFile(name, `${name} holds ${ideas.length} ideas, and the limit is ${most}.`);
  return ideas;
}
