import type { Readable } from "node:stream";
import { describeIssues, IDEA_LIMIT, IDEA_TOO_LONG, Idea, InputError } from "@ideasmith/protocol";
import { readText } from "./read-text.ts";

/** Room for the widest characters, and for what normalising takes out. */
const MOST_BYTES = IDEA_LIMIT * 12;

export function ideaFrom(text: string, name = "The idea", schema = Idea): string {
  const parsed = schema.safeParse(text);
  if (!parsed.success) throw new InputError(`${name} ${describeIssues(parsed.error)}.`);
  return parsed.data;
}

/** The whole text is the idea: front matter and headings often hold the audience or the price. */
export async function readIdea(source: Readable, name: string): Promise<string> {
  return ideaFrom(await readText(source, name, { bytes: MOST_BYTES, exceeded: IDEA_TOO_LONG }), name);
}

const LIST_MARK = /^(?:[-*•]|\d+[.)])\s+(?:\[[ x]\]\s+)?/;

/** One idea on each line. Bullets and numbering are taken off, and empty lines, rules and `# ` headings are passed over. */
export async function readIdeaList(
  source: Readable,
  name: string,
  { most = 1_000, each = Idea } = {},
): Promise<string[]> {
  const text = await readText(source, name, { bytes: 5e6, exceeded: "is larger than 5 MB, the limit" });
  const ideas = text.split("\n").flatMap((raw, index) => {
    const line = raw.trim();
    if (/^#+\s/.test(line) || !/[\p{L}\p{N}]/u.test(line)) return [];
    return [ideaFrom(line.replace(LIST_MARK, ""), `Line ${index + 1} of ${name}`, each)];
  });
  if (ideas.length === 0) throw new InputError(`${name} holds no ideas.`, { hint: "Give one on each line." });
  if (ideas.length > most) throw new InputError(`${name} holds ${ideas.length} ideas, and the limit is ${most}.`);
  return ideas;
}
