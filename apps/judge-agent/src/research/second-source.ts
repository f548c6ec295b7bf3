import { forEachNumber, inOrder, numbered, pointedTo, pointer, type QuestionFor, question } from "@ideasmith/prompts";
import { z } from "zod";
import { citationsIn, shownAs } from "./passages.ts";

const INSTRUCTIONS = `Each numbered claim rests on one source so far. A search was made for a second. A claim that you confirm is shown to a team as verified, so be strict.

A sentence confirms a claim only if it says the same thing on its own authority. One that is merely on the same topic does not, and nor does one that passes on what another source said. Most searches find nothing.

Reply with one JSON object:
- "confirmedBy": under the number of each claim, the numbers of up to three retrieved sentences that confirm it, or an empty list.`;

export const secondSourceQuestion: QuestionFor<"second-source"> = ({ claims, passages }) => {
  const citations = citationsIn(passages);
  return question({
    instructions: INSTRUCTIONS,
    briefing: [numbered("claims to confirm", claims)],
    material: [shownAs("what was retrieved", passages)],
    schema: z.object({ confirmedBy: forEachNumber(claims.length, z.array(pointer(citations)).max(3)) }),
    resolve: ({ confirmedBy }) => ({ support: inOrder(confirmedBy).map((pointers) => pointedTo(citations, pointers)) }),
  });
};
