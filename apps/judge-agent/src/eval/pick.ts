import {
  briefing,
  itemAt,
  LANGUAGE_RULE,
  numbered,
  pointer,
  prose,
  type QuestionFor,
  question,
} from "@ideasmith/prompts";
import { z } from "zod";

const INSTRUCTIONS = `Several writers have each improved a founder's idea in another direction. The founder can build only one. Pick the best.

Weigh its impact on its user, whether a small team can ship it and cover its costs, how it would stand up to the gravest objection, what keeps rivals off, and whether it is clear who does what and who pays. Length, confidence, position, the number of features and claims about the world that are not in the founder's idea earn nothing. Sound arithmetic on a variant's own figures does count. A variant that breaks a listed constraint cannot win.

${LANGUAGE_RULE}

Reply with one JSON object:
- "grounds": two or three sentences on what decides it.
- "best": the number of that variant.`;

export const pickQuestion: QuestionFor<"pick"> = ({ brief, texts }) =>
  question({
    instructions: INSTRUCTIONS,
    briefing: briefing(brief),
    material: [numbered("variants to pick from", texts)],
    schema: z.object({ grounds: prose(), best: pointer(texts) }),
    resolve: ({ grounds, best }) => ({ grounds, best: itemAt(texts, best) }),
  });
