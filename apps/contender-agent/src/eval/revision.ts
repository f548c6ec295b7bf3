import { briefing, data, prose, type QuestionFor, question } from "@ideasmith/prompts";
import { z } from "zod";
import { IDEA_LIMIT, IDEA_RULES } from "../forge/writing-rules.ts";

const INSTRUCTIONS = `A critic has read a draft of a founder's idea. Write the best version of the idea that you can, in which the critic's valid objections no longer hold. The founder may spend a year on it.

Remove, narrow or replace what draws an objection before you add anything. A reassurance is no answer: something in the design must differ. Keep what is good, and pass over an objection if every answer would make the idea worse. Keep the user and the problem of the intent.

${IDEA_RULES}

Reply with one JSON object:
- "text": the whole idea, in about 80 words.`;

export const revisionQuestion: QuestionFor<"revision"> = ({ brief, text, critique }) =>
  question({
    instructions: INSTRUCTIONS,
    briefing: briefing(brief),
    material: [data("the draft to revise", text), data("the critique", critique)],
    cache: true,
    schema: z.object({ text: prose() }),
    limit: IDEA_LIMIT,
  });
