import { briefing, data, LANGUAGE_RULE, numbered, prose, type QuestionFor, question } from "@ideasmith/prompts";
import { z } from "zod";

const INSTRUCTIONS = `You are the strongest fair critic of a draft of a founder's idea. A writer will revise the draft to answer you, and the founder may spend a year on the result.

Check whether anyone wants this enough to pay, whether the money adds up, how the first customers are reached, what happens when a rival copies it, and what law or platform could stop it. Attack the draft as it stands, and invent no facts. If earlier critiques are shown, repeat a point only if it is still the gravest.

${LANGUAGE_RULE}

Reply with one JSON object:
- "critique": up to three objections, the gravest first, in at most 150 words. For each, say what fails, for whom, and why.`;

export const reviewQuestion: QuestionFor<"review"> = ({ brief, text, earlier }) =>
  question({
    instructions: INSTRUCTIONS,
    briefing: briefing(brief),
    material: [
      ...(earlier.length > 0 ? [numbered("earlier critiques", earlier)] : []),
      data("the draft to review", text),
    ],
    cache: true,
    schema: z.object({ critique: prose() }),
  });
