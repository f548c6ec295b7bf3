import type { Question } from "@ideasmith/models";
import { briefing, LANGUAGE_RULE, numbered, pointer, prose } from "@ideasmith/prompts";
import { required, type TaskInput, type TaskOutput } from "@ideasmith/rubrics";
import { z } from "zod";

const INSTRUCTIONS = `Several writers have each improved a founder's idea in another direction. The founder can build only one. Pick the best.

Weigh its impact on its user, whether a small team can ship it and cover its costs, how it would stand up to the gravest objection, what keeps rivals off, and whether it is clear who does what and who pays. Length, confidence, position, the number of features and claims about the world that are not in the founder's idea earn nothing. Sound arithmetic on a variant's own figures does count. A variant that breaks a listed constraint cannot win.

${LANGUAGE_RULE}

Reply with one JSON object:
- "grounds": two or three sentences on what decides it.
- "best": the number of that variant.`;

interface Reply {
  grounds: string;
  best: number;
}

const replyFor = (count?: number): z.ZodType<Reply> => z.object({ grounds: prose(), best: pointer(count) });

export function pickQuestion({ brief, texts }: TaskInput<"pick">): Question<Reply, TaskOutput<"pick">> {
  return {
    instructions: INSTRUCTIONS,
    briefing: briefing(brief),
    material: [numbered("variants to pick from", texts)],
    schema: replyFor(),
    bounded: replyFor(texts.length),
    resolve: ({ grounds, best }) => ({ grounds, best: required(texts[best - 1], `variant ${best}`) }),
  };
}
