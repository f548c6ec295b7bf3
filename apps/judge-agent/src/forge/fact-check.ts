import { listByNumber, numbered, oneOf, pointer, type QuestionFor, question, sortedByNumber } from "@ideasmith/prompts";
import { z } from "zod";
import { citationsIn, shownAs } from "../research/passages.ts";

const INSTRUCTIONS = `An adviser recalled some facts from memory, and a search was made for each. A founder will rely on any that you confirm, and forget any that you refute, so be strict.

A sentence confirms a fact only if it bears out its main claim, and refutes it only if both cannot be true. One that is merely on the same topic does neither. Most searches settle nothing.

Reply with one JSON object:
- "facts": one entry for each, in their order, with its "number"; "sentence", the number of the retrieved sentence that settles it, or 0 if none does; and "outcome": "confirmed", "refuted" or "unsettled".`;

export const factCheckQuestion: QuestionFor<"fact-check"> = ({ facts, passages }) => {
  const citations = citationsIn(passages);
  const check = { sentence: pointer(citations, 0), outcome: oneOf(["confirmed", "refuted", "unsettled"]) };
  return question({
    instructions: INSTRUCTIONS,
    briefing: [numbered("facts to check", facts)],
    material: [shownAs("what was retrieved", passages)],
    schema: z.object({ facts: listByNumber(facts.length, check) }),
    resolve: (reply) => ({
      checks: sortedByNumber(reply.facts).map(({ sentence, outcome }) => {
        const source = citations[sentence - 1];
        if (!source || outcome === "unsettled") return { basis: "recalled" as const };
        return { basis: outcome === "confirmed" ? ("sourced" as const) : ("contradicted" as const), source };
      }),
    }),
  });
};
