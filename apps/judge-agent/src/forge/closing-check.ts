import {
  blindBriefing,
  data,
  factText,
  GOOD_BUSINESS,
  LANGUAGE_RULE,
  numbered,
  oneOf,
  prose,
  type QuestionFor,
  question,
} from "@ideasmith/prompts";
import { z } from "zod";

const INSTRUCTIONS = `A founder has three versions of one idea, A, B and C, and can build only one. Pick the one that you would tell them to stake their next years on.

${GOOD_BUSINESS}

Each text tells only its good side, and a business far from what the founder knows looks best because its faults are least known. So work out what would kill each before you choose. Judge the business and not the writing: where a version leaves a detail open, assume an ordinary choice. Length, polish, position and figures without a source earn nothing. Caveats and patches that make it harder to build or to sell count against it. A version that breaks a listed constraint cannot win.

${LANGUAGE_RULE} The founder never sees the letters, so name a version by what it does.

Reply with one JSON object:
- "doubts", which the founder does not see: for each version, in about 40 words, what someone who has worked in that trade would hold against it, and what it needs of this founder.
- "grounds": two or three sentences on the difference that decides it.
- "best": "a", "b" or "c".`;

export const closingCheckQuestion: QuestionFor<"closing-check"> = (input) => {
  const [a, b, c] = input.texts;
  return question({
    instructions: INSTRUCTIONS,
    briefing: [
      numbered("what an adviser knows of the market", input.facts.map(factText)),
      ...blindBriefing(input.brief),
    ],
    material: [data("version A", a), data("version B", b), data("version C", c)],
    schema: z.object({ doubts: z.array(prose()), grounds: prose(), best: oneOf(["a", "b", "c"]) }),
    resolve: ({ grounds, best }) => ({ grounds, best: { a, b, c }[best] }),
  });
};
