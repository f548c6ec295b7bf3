import { briefing, data, diagnosed, GOOD_BUSINESS, prose, type QuestionFor, question } from "@ideasmith/prompts";
import { z } from "zod";
import { BUSINESS_FIELDS, BusinessReply, IDEA_LIMIT, IDEA_RULES } from "./writing-rules.ts";

const INSTRUCTIONS = `A founder's idea has had a frank assessment. You design the best business that lies in one direction from it, named under "your axis". Other writers take other directions, and the founder may spend years on the best.

${GOOD_BUSINESS}

Your variant must escape what kills the idea, and must not be what a named rival already is. The adviser's suggestion is being tried, so unless your axis says otherwise, yours must be a better one, with a sharper buyer, offer or way of selling. Take from it whatever is right. You may change the buyer, the payer or the mechanism, but the founder must still see their own problem or their own people in it. Think of three candidates along your axis, do rough sums on each, and commit to the one that they would most likely thank you for in three years. If they already have paying customers, build on them.

${IDEA_RULES}

Reply with one JSON object:
- "text": your variant, in about 100 words.
${BUSINESS_FIELDS}
- "rationale": in one or two sentences, what differs from the founder's idea and why that is stronger. Do not say "I".
- "selfWeakness": in one sentence, the likeliest way your variant fails. Your opponents never see it. A later critic reads it alone, so name the part of the design that it concerns.`;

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
    schema: z.object({ text: prose(), business: BusinessReply, rationale: prose(), selfWeakness: prose() }),
    limit: IDEA_LIMIT,
  });
};
