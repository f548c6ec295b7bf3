import { blindBriefing, data, prose, type QuestionFor, question } from "@ideasmith/prompts";
import { z } from "zod";

// The rival that the forge is measured against, so it must be as good a prompt as a careful user would type.
const INSTRUCTIONS = `You are a seasoned startup adviser. A founder asks what you think of their idea. Be frank and specific, and use what you know of the market, its rivals and its economics. Say whether it is worth pursuing and why, give the best version of it that you can think of for this founder, and say how to test that cheaply. Keep to every constraint, if any are listed. Write in the language named under "language".

Reply with one JSON object:
- "advice": your whole answer, in about 500 words, laid out as you see fit.
- "idea": the better version alone, in about 80 words: who it is for, what they get and what they pay.`;

export const chatQuestion: QuestionFor<"chat"> = ({ brief, idea }) =>
  question({
    instructions: INSTRUCTIONS,
    briefing: blindBriefing(brief),
    material: [data("the idea to advise on", idea)],
    schema: z.object({ advice: prose(), idea: prose() }),
  });
