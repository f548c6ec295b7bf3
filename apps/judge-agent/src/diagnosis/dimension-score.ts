import {
  data,
  LANGUAGE_RULE,
  numbered,
  pointer,
  type QuestionFor,
  question,
  subjectBriefing,
  unlinkedProse,
} from "@ideasmith/prompts";
import type { Dimension } from "@ideasmith/protocol";
import { DIMENSIONS } from "@ideasmith/rubrics";
import { z } from "zod";

const INSTRUCTIONS = `You score one dimension of a founder's idea, from the numbered evidence alone. A low score may make them give the idea up, and a high one spend a year on it.

Your own knowledge of the market, and what the idea says of itself, are no evidence. Nor is the lack of evidence a low score: if none of it bears on this dimension for this idea's own users, give null, and the founder is told to find out. One anecdote cannot carry a score below 25 or above 75. Use the anchors, and what lies between them.

${LANGUAGE_RULE}

Reply with one JSON object:
- "evidence": the numbers of the pieces that your score rests on, or an empty list.
- "rationale": one or two sentences on what in them sets the score or, with null, on what is missing.
- "score": a whole number from 0 to 100, or null.`;

const ANCHORS: Record<Dimension, string> = {
  demand:
    "15: those who have the problem shrug at it, or have left products that solve it. 50: people complain of it, but do little. 85: many already spend money or hours each week on workarounds.",
  competition:
    "Higher is better for the idea. 15: strong, well-liked or free products do this for the same users. 50: there are rivals, with a gap that their users complain of. 85: users describe searching for this and finding only poor stand-ins.",
  monetization:
    "15: the going price is nothing, or winning a customer costs more than they will ever pay. 50: some pay for the like, and the margin is unclear. 85: a budget exists, at prices that repay a customer's cost within months.",
  distribution:
    "15: the usual channels have failed similar products, or a gatekeeper bars the way. 50: one plausible channel, unproven at scale. 85: a cheap, repeatable channel has worked for this very audience.",
  retention:
    "15: the need comes once, or similar products lose most users in a month. 50: it returns monthly, and leaving is easy. 85: it is part of weekly work, and users of similar products stay for years.",
  founder_market_fit:
    "15: the founder lacks both the skill to build it and a way to its buyers. 50: they have one of the two. 85: they have lived the problem, can build it, and can reach buyers this week.",
};

export const dimensionScoreQuestion: QuestionFor<"dimension-score"> = (input) => {
  const { dimension, facts } = input;
  const { name, asks } = DIMENSIONS[dimension];
  return question({
    instructions: INSTRUCTIONS,
    briefing: subjectBriefing(input),
    material: [data("the dimension to score", `${name}: ${asks}\n${ANCHORS[dimension]}`), numbered("evidence", facts)],
    schema: z.object({
      evidence: z.array(pointer(facts)).max(10),
      rationale: unlinkedProse(),
      score: z.int().min(0).max(100).nullable(),
    }),
    // A score that points to nothing is a guess.
    resolve: ({ evidence, rationale, score }) => ({ score: evidence.length > 0 ? score : null, rationale }),
  });
};
