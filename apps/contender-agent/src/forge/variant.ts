import { briefing, data, diagnosed, prose, type QuestionFor, question } from "@ideasmith/prompts";
import { WORD_LIMITS } from "@ideasmith/rubrics";
import { z } from "zod";
import { IDEA_RULES } from "./writing-rules.ts";

const INSTRUCTIONS = `You improve a founder's idea in one direction, named under "your axis". Other writers take other directions. The variants then debate in pairs, and the founder may spend a year on the winner.

Commit to your axis. Make the one or two hard choices that it calls for, and give up what they cost. A variant that restates the idea with more detail, or hedges towards every direction, is useless. Keep the user and the problem of the intent. Change its mechanism only if your axis calls for that, and its price or payer only if your design does.

${IDEA_RULES}

Reply with one JSON object:
- "text": your variant, about 150 words and never more than 200.
- "rationale": in one or two sentences, what differs from the founder's idea and why that is stronger. Do not say "I".
- "selfWeakness": in one or two sentences, the likeliest way your variant fails. Your opponents never see it. A later critic reads it alone, so name the part of the design that it concerns.`;

const AGAIN =
  'Your first variant said the same as the one under "already taken". Write one that differs from it in what is done or for whom, not merely in wording.';

const MEND =
  "The result will be checked against the known weaknesses. Mend the one that your axis bears on most, and the founder's own objection if one is listed. Take a suggested pivot only if it serves your axis.";

export const variantQuestion: QuestionFor<"variant"> = ({ brief, axis, avoid }) => {
  const taken = avoid.length > 0 ? [...avoid.map((text) => data("already taken", text)), AGAIN] : [];
  return question({
    instructions: INSTRUCTIONS,
    briefing: briefing(brief),
    material: [...diagnosed(brief, MEND, { pivots: true }), data("your axis", `${axis.name}: ${axis.aim}`), ...taken],
    schema: z.object({ text: prose(), rationale: prose(), selfWeakness: prose() }),
    limit: { words: WORD_LIMITS.idea, of: ({ text }) => text },
  });
};
