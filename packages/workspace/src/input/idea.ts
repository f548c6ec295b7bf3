import type { Readable } from "node:stream";
import { describeIssues, IDEA_LIMIT, IDEA_TOO_LONG, Idea, InputError } from "@ideasmith/protocol";
import { readText } from "./read-text.ts";

/** Room for the widest characters, and for what normalising takes out. */
const MOST_BYTES = IDEA_LIMIT * 12;

export function ideaFrom(text: string, name = "The idea"): string {
  const parsed = Idea.safeParse(text);
  if (!parsed.success) throw new InputError(`${name} ${describeIssues(parsed.error)}.`);
  return parsed.data;
}

/** The whole text is the idea: front matter and headings often hold the audience or the price. */
export async function readIdea(source: Readable, name: string): Promise<string> {
  return ideaFrom(await readText(source, name, { bytes: MOST_BYTES, exceeded: IDEA_TOO_LONG }), name);
}
