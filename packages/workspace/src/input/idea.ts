import type { Readable } from "node:stream";
import { describeIssues, IDEA_LIMIT, IDEA_TOO_LONG, Idea, InputError } from "@ideasmith/protocol";
import { type Limit, readText } from "./read-text.ts";

/** Room for the widest characters, and for what normalising takes out. */
const MOST_BYTES = IDEA_LIMIT * 12;

export function ideaFrom(text: string, name = "The idea", schema = Idea): string {
  const parsed = schema.safeParse(text);
  if (!parsed.success) throw new InputError(`${name} ${describeIssues(parsed.error)}.`);
  return parsed.data;
}

/** A Mac's own editor saves rich text unless it is told otherwise. */
async function readProse(source: Readable, name: string, limit: Limit): Promise<string> {
  const text = await readText(source, name, limit);
  if (text.startsWith("{\\rtf")) throw new InputError(`${name} is rich text.`, { hint: "Save it as plain text." });
  return text;
}

/** The whole text is the idea: front matter and headings often hold the audience or the price. */
export async function readIdea(source: Readable, name: string): Promise<string> {
  return ideaFrom(await readProse(source, name, { bytes: MOST_BYTES, exceeded: IDEA_TOO_LONG }), name);
}

const LIST_MARK = /^(?:[-*•]|\d+[.)])\s+(?:\[[ x]\]\s+)?/;

const indentOf = (line: string): number => line.search(/\S/);

/** Each idea with the number of its line. What is indented under a list item belongs to that item. */
function entriesIn(text: string): { number: number; idea: string }[] {
  const frontMatter = /^---\n[\w-]+:.*?\n---\n/s.exec(text)?.[0].split("\n").length ?? 0;
  const lines = text.split("\n");
  const entries: { number: number; idea: string; indent: number }[] = [];
  for (const [index, raw] of lines.entries()) {
    const line = raw.trim();
    const isHeading = /^#+\s/.test(line) || /^=+\s*$/.test(lines[index + 1] ?? "");
    if (index + 1 < frontMatter || isHeading || !/[\p{L}\p{N}]/u.test(line)) continue;
    const [idea, last] = [line.replace(LIST_MARK, ""), entries.at(-1)];
    if (last && indentOf(raw) > last.indent + 1) last.idea += `\n${idea}`;
    else
      entries.push({
        number: index + 1,
        idea,
        indent: LIST_MARK.test(line) ? indentOf(raw) : Number.POSITIVE_INFINITY,
      });
  }
  return entries;
}

/** One idea on each line. Bullets and numbering are taken off, and front matter, headings and rules are passed over. */
export async function readIdeaList(
  source: Readable,
  name: string,
  { most = 1_000, each = Idea } = {},
): Promise<string[]> {
  const text = await readProse(source, name, { bytes: 5e6, exceeded: "is larger than 5 MB, the limit" });
  const ideas = entriesIn(text).map(({ number, idea }) => ideaFrom(idea, `Line ${number} of ${name}`, each));
  if (ideas.length === 0) throw new InputError(`${name} holds no ideas.`, { hint: "Give one on each line." });
  if (ideas.length > most) throw new InputError(`${name} holds ${ideas.length} ideas, and the limit is ${most}.`);
  return ideas;
}
