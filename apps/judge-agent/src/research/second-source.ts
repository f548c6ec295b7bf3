import type { Question } from "@ideasmith/models";
import { forEachNumber, inOrder, numbered, pointedTo, pointer } from "@ideasmith/prompts";
import type { TaskInput, TaskOutput } from "@ideasmith/rubrics";
import { z } from "zod";
import { citationsIn, shownAs } from "./passages.ts";

const INSTRUCTIONS = `Each numbered claim rests on one source so far. A search was made for a second. A claim that you confirm is shown to a team as verified, so be strict.

A sentence confirms a claim only if it says the same thing on its own authority. One that is merely on the same topic does not, and nor does one that passes on what another source said. Most searches find nothing.

Reply with one JSON object:
- "confirmedBy": under the number of each claim, the numbers of up to three retrieved sentences that confirm it, or an empty list.`;

interface Reply {
  confirmedBy: Record<string, number[]>;
}

export function secondSourceQuestion({
  claims,
  passages,
}: TaskInput<"second-source">): Question<Reply, TaskOutput<"second-source">> {
  const citations = citationsIn(passages);
  const replyFor = (count?: number): z.ZodType<Reply> =>
    z.object({ confirmedBy: forEachNumber(claims.length, z.array(pointer(count)).max(3)) });
  return {
    instructions: INSTRUCTIONS,
    briefing: [numbered("claims to confirm", claims)],
    material: [shownAs("what was retrieved", passages)],
    schema: replyFor(),
    bounded: replyFor(citations.length),
    resolve: ({ confirmedBy }) => ({ support: inOrder(confirmedBy).map((pointers) => pointedTo(citations, pointers)) }),
  };
}
