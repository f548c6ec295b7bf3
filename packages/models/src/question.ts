import { DATA_RULE, data } from "@ideasmith/prompts";
import { type Attempt, describeIssues } from "@ideasmith/protocol";
import { wordCount } from "@ideasmith/rubrics";
import type { z } from "zod";
import type { Prompt } from "./backends/backend.ts";
import { objectIn } from "./reply-json.ts";

/** One thing to ask a model, and how to read its reply. */
export interface Question<Reply, Output> {
  instructions: string;
  /** Material that is the same in every call of this kind in a run. */
  briefing: string[];
  material: string[];
  /** Set where a run asks this again later. If all its calls start at once, a cache only adds to their cost. */
  cache?: boolean;
  /** The reply's shape. Anthropic compiles each schema it meets, so this one does not vary between calls. */
  schema: z.ZodType<Reply>;
  /** The same shape with this call's bounds on its pointers, for grammars and for checking. */
  bounded?: z.ZodType<Reply>;
  limit?: { words: number; of(reply: Reply): string };
  /** Turns pointers into the text they point to. */
  resolve(reply: Reply): Output;
}

export function promptOf<Reply>(question: Question<Reply, unknown>, { repair }: Attempt): Prompt {
  const mending = repair
    ? [
        data("your last reply", repair.reply),
        data("what was wrong with it", repair.problem),
        "Your last reply could not be used. Send the whole reply again, with that put right.",
      ]
    : [];
  return {
    system: `${question.instructions}\n\n${DATA_RULE}`,
    briefing: question.briefing.join("\n\n"),
    material: [...question.material, ...mending].join("\n\n"),
    cache: question.cache ?? false,
  };
}

export type Read<Output> = { output: Output } | { problem: string; overLimit: boolean };

export function readReply<Reply, Output>(
  { schema, bounded = schema, limit, resolve }: Question<Reply, Output>,
  text: string,
  { holdToLimit }: Attempt,
): Read<Output> {
  const value = objectIn(text);
  if (value === undefined) return { problem: "The reply must be one JSON object, whole and valid.", overLimit: false };
  const parsed = bounded.safeParse(value);
  if (!parsed.success) return { problem: describeIssues(parsed.error), overLimit: false };

  const words = limit ? wordCount(limit.of(parsed.data)) : 0;
  if (limit && holdToLimit && words > limit.words) {
    const problem = `The text has ${words} words, and the limit is ${limit.words}. Rewrite it shorter, with room to spare.`;
    return { problem, overLimit: true };
  }
  return { output: resolve(parsed.data) };
}
