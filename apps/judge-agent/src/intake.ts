import { data, LANGUAGE_RULE, oneOf, prose, type QuestionFor, question } from "@ideasmith/prompts";
import { Intake, Lane } from "@ideasmith/protocol";
import { z } from "zod";

const INSTRUCTIONS = `A founder is about to pay for research or a tournament of debates on an idea. You decide whether there is something to examine, and state what the founder intends, so that later writers stay true to it. Do not judge whether the idea is good, and do not improve it.

An idea is "ready" if an opponent could aim at it: you can tell for whom it is, what it does for them, and roughly how. One line can be enough, and a missing price is fine. It is "vague" if one of those three is missing, as in "something with AI for health". It is "several" if it holds separate ideas that would each be a product. The features of one product are one idea. In doubt, it is "ready".

${LANGUAGE_RULE}

Reply with one JSON object:
- "status": "ready", "vague" or "several".
- "name": a plain name for the idea, of two to five words.
- "language": the English name of the language that you are to write in.
- "intent": "user", "problem", "mechanism" and "price", each a short phrase in the founder's own terms. Give null for any that the founder did not state or plainly imply.
- "lane": "b2c" if individuals would pay for it, and "b2b" if businesses would.
- "market": the market that it would compete in, in a few words.
- "questions": if vague, up to three questions whose answers would make it ready. Otherwise an empty list.
- "ideas": if several, each one stated so that it stands alone, with every detail that the founder gave for it. Otherwise an empty list.`;

const part = (): z.ZodType<string | null> => z.string().trim().nullable();

const Reply = z
  .object({
    status: oneOf(Intake.shape.status.options),
    name: prose().max(80),
    language: prose().max(60),
    intent: z.object({ user: part(), problem: part(), mechanism: part(), price: part() }),
    lane: oneOf(Lane.options),
    market: prose().max(200),
    questions: z.array(prose()).max(5),
    ideas: z.array(prose()).max(20),
  })
  .refine(({ status, questions }) => status !== "vague" || questions.length > 0, "A vague idea needs its questions.")
  .refine(({ status, ideas }) => status !== "several" || ideas.length > 1, "Several ideas must each be listed.");

export const intakeQuestion: QuestionFor<"intake"> = ({ idea, language }) =>
  question({
    instructions: INSTRUCTIONS,
    briefing: [data("language", language ?? "(that of the idea)")],
    material: [data("the founder's idea", idea)],
    schema: Reply,
  });
