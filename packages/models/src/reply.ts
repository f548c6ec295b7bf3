import { DATA_RULE, data, type Question } from "@ideasmith/prompts";
import { type Attempt, describeIssues } from "@ideasmith/protocol";
import { isFarOver, wordCount } from "@ideasmith/rubrics";
import type { Prompt } from "./backends/backend.ts";
import { objectIn } from "./reply-json.ts";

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
  { schema, limit, flaws, resolve }: Question<Reply, Output>,
  text: string,
  { holdToLimit }: Attempt,
): Read<Output> {
  const value = objectIn(text);
  if (value === undefined) return { problem: "The reply must be one JSON object, whole and valid.", overLimit: false };
  const parsed = schema.safeParse(value);
  if (!parsed.success) return { problem: describeIssues(parsed.error), overLimit: false };

  const words = limit ? wordCount(limit.of(parsed.data)) : 0;
  const problems = [
    ...(limit && isFarOver(words, limit.words)
      ? [`The text has ${words} words, and the limit is ${limit.words}. Rewrite it shorter, with room to spare.`]
      : []),
    ...(flaws?.(parsed.data) ?? []),
  ];
  if (holdToLimit && problems.length > 0) return { problem: problems.join(" "), overLimit: true };
  return { output: resolve ? resolve(parsed.data) : (parsed.data as unknown as Output) };
}
