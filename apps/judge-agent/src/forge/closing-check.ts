import { blindBriefing, data, LANGUAGE_RULE, oneOf, prose, type QuestionFor, question } from "@ideasmith/prompts";
import { z } from "zod";

const INSTRUCTIONS = `A founder has three versions of one idea, A, B and C, and can build only one. Pick the one that you would stake your own year on.

Weigh what it does for its user, whether a small team can ship it and cover its costs, how it would stand up to obvious objections, and what keeps rivals off. Judge the design and not the writing: where a version leaves a detail open, assume a sensible choice. Length, polish, position and figures without a source earn nothing. Caveats and patches that make an idea harder to build or to sell count against it, and the shortest version may well be the best. A version that breaks a listed constraint cannot win.

${LANGUAGE_RULE} The founder never sees the letters, so name a version by what it does.

Reply with one JSON object:
- "grounds": two or three sentences on the difference that decides it.
- "best": "a", "b" or "c".`;

export const closingCheckQuestion: QuestionFor<"closing-check"> = (input) => {
  const [a, b, c] = input.texts;
  return question({
    instructions: INSTRUCTIONS,
    briefing: blindBriefing(input.brief),
    material: [data("version A", a), data("version B", b), data("version C", c)],
    schema: z.object({ grounds: prose(), best: oneOf(["a", "b", "c"]) }),
    resolve: ({ grounds, best }) => ({ grounds, best: { a, b, c }[best] }),
  });
};
