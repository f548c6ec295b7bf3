import { briefing, data, oneOf, prose, type QuestionFor, question } from "@ideasmith/prompts";
import { type Amendment, EditMethod } from "@ideasmith/protocol";
import { WORD_LIMITS } from "@ideasmith/rubrics";
import { z } from "zod";
import { EDITING_RULES, IDEA_RULES } from "./writing-rules.ts";

export const AMENDMENT_FIELDS = `- "how": your main method: "narrowing", "removing", "replacing" or "adding". Or "none", if you change nothing.
- "text": the whole idea after your edit.
- "change": in one or two sentences for the founder, what is now different and what that gives up, without saying "I". With "none", whether the objection is already answered or stands as a risk.`;

const INSTRUCTIONS = `A variant of a founder's idea has just won a debate, and the loser raised one good objection to it. Rewrite the winner so that the objection no longer holds. Your text is what advances.

${EDITING_RULES}

Change nothing if the text already answers the objection, or if every edit would make the idea worse. An honest "none" is better than a cosmetic edit.

${IDEA_RULES}

Reply with one JSON object:
${AMENDMENT_FIELDS}`;

export const AmendmentReply = z.object({ how: oneOf(EditMethod.options), text: prose(), change: prose() });

/** With "none" the text is not used, so its length is no reason for a repair. */
export const AMENDMENT_LIMIT = {
  words: WORD_LIMITS.idea,
  of: ({ how, text }: Amendment): string => (how === "none" ? "" : text),
};

export const answeredEarlier = (absorbed: string[]): string[] =>
  absorbed.length > 0 ? [data("edited for earlier", absorbed.join("\n\n"))] : [];

export const carryForwardQuestion: QuestionFor<"carry-forward"> = ({ brief, text, objection, absorbed }) =>
  question({
    instructions: INSTRUCTIONS,
    briefing: briefing(brief),
    material: [data("the winning text", text), ...answeredEarlier(absorbed), data("the objection", objection)],
    cache: true,
    schema: AmendmentReply,
    limit: AMENDMENT_LIMIT,
  });
