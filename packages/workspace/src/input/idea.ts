import type { Readable } from "node:stream";
import { badFile, describeIssues, IDEA_LIMIT, IDEA_TOO_LONG, Idea } from "@ideasmith/protocol";
import { type Limit, readText } from "./read-text.ts";

/** Room for the widest characters, and for what normalising takes out. */
const MOST_BYTES = IDEA_LIMIT * 12;

export function ideaFrom(text: string, name = "The idea", schema = Idea): string {
  const parsed = schema.safeParse(text);
  if (!parsed.success) throw badFile(name, `${name} ${describeIssues(parsed.error)}.`);
  return parsed.data;
}

/** A Mac's own editor saves rich text unless it is told otherwise. */
export async function readProse(source: Readable, name: string, limit: Limit): Promise<string> {
  const text = await readText(source, name, limit);
  if (text.startsWith("{\\rtf")) throw badFile(name, `${name} is rich text.`, { hint: "Save it as plain text." });
  return text;
}

/** The whole text is the idea: front matter and headings often hold the audience or the price. */
export async function readIdea(source: Readable, name: string): Promise<string> {
  return ideaFrom(await readProse(source, name, { bytes: MOST_BYTES, exceeded: IDEA_TOO_LONG }), name);
}
