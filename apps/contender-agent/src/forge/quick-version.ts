import { briefing, data, diagnosed, prose, type QuestionFor, question } from "@ideasmith/prompts";
import { z } from "zod";
import {
  BEST_VERSION_RULES,
  BUSINESS_FIELDS,
  BusinessReply,
  IDEA_LIMIT,
  IDEA_RULES,
  NOTES_FIELD,
} from "./writing-rules.ts";

const INSTRUCTIONS = `A founder's idea has had a frank assessment. Weigh several directions that it could take, and write the best version: the business that you would put your own money in. The founder will act on your text.

${BEST_VERSION_RULES}

${IDEA_RULES}

Reply with one JSON object:
${NOTES_FIELD}
- "text": the best version, in about 100 words.
${BUSINESS_FIELDS}
- "openRisks": up to three things that could still kill it, gravest first, in one sentence each.`;

const MEND = "The result will be checked against the known weaknesses, and above all the founder's own objection.";

export const quickVersionQuestion: QuestionFor<"quick-version"> = ({ brief }) =>
  question({
    instructions: INSTRUCTIONS,
    briefing: briefing(brief),
    material: [...diagnosed(brief, MEND, { pivots: true }), data("to write", "the best version")],
    schema: z.object({
      notes: z.array(prose()),
      text: prose(),
      business: BusinessReply,
      openRisks: z.array(prose()),
    }),
    limit: IDEA_LIMIT,
    resolve: ({ notes: _, ...version }) => version,
  });
