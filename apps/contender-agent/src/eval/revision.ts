import type { Question } from "@ideasmith/models";
import { briefing, data, prose } from "@ideasmith/prompts";
import { type TaskInput, type TaskOutput, WORD_LIMITS } from "@ideasmith/rubrics";
import { z } from "zod";
import { IDEA_RULES } from "../forge/writing-rules.ts";

const INSTRUCTIONS = `A critic has read a draft of a founder's idea. Write the best version of the idea that you can, in which the critic's valid objections no longer hold. The founder may spend a year on it.

Remove, narrow or replace what draws an objection before you add anything. A reassurance is no answer: something in the design must differ. Keep what is good, and pass over an objection if every answer would make the idea worse. Keep the user and the problem of the intent.

${IDEA_RULES}

Reply with one JSON object:
- "text": the whole idea, about 150 words and never more than 200.`;

const Reply = z.object({ text: prose() });
type Reply = TaskOutput<"revision">;

export function revisionQuestion({ brief, text, critique }: TaskInput<"revision">): Question<Reply, Reply> {
  return {
    instructions: INSTRUCTIONS,
    briefing: briefing(brief),
    material: [data("the draft to revise", text), data("the critique", critique)],
    cache: true,
    schema: Reply,
    limit: { words: WORD_LIMITS.idea, of: (reply) => reply.text },
    resolve: (reply) => reply,
  };
}
