import { data, listByNumber, numbered, oneOf, type QuestionFor, question, sortedByNumber } from "@ideasmith/prompts";
import { z } from "zod";

const INSTRUCTIONS = `A text search has paired each newly proposed idea with something that shares its words: another idea, or something that the product already has or plans. A team should not be asked about one idea twice, and should not lose a new one to a likeness of words.

A pair is "same" if building the one would leave nothing of the other to build: the same user, the same problem, and in essence the same answer. Another answer to the same problem is "different". In doubt, it is "different".

Reply with one JSON object:
- "pairs": one entry for each pair, in their order, with its "number" and the "verdict", "different" or "same".`;

export const duplicatesQuestion: QuestionFor<"duplicates"> = ({ pairs }) => {
  const texts = [...new Set(pairs.flat())];
  const named = (text: string): string => `text ${texts.indexOf(text) + 1}`;
  return question({
    instructions: INSTRUCTIONS,
    briefing: [data("texts", texts.map((text) => `${named(text)}: ${text.replace(/\s+/g, " ")}`).join("\n"))],
    material: [
      numbered(
        "pairs to compare",
        pairs.map((pair) => pair.map(named).join(" and ")),
      ),
    ],
    schema: z.object({ pairs: listByNumber(pairs.length, { verdict: oneOf(["different", "same"]) }) }),
    resolve: (reply) => ({ same: sortedByNumber(reply.pairs).map(({ verdict }) => verdict === "same") }),
  });
};
