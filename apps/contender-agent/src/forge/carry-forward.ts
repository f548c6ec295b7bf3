import {
  briefing,
  data,
  GOOD_BUSINESS,
  oneOf,
  prose,
  type QuestionFor,
  question,
  versionData,
} from "@ideasmith/prompts";
import { type Amendment, Business, EditMethod } from "@ideasmith/protocol";
import { WORD_LIMITS } from "@ideasmith/rubrics";
import { z } from "zod";
import { BUSINESS_FIELDS, IDEA_RULES } from "./writing-rules.ts";

const INSTRUCTIONS = `A variant of a founder's idea has just won a debate, and the loser raised one good objection to it. Change the winner only if the objection shows you a way to a better business. Your text is what advances.

${GOOD_BUSINESS}

A better price, buyer, channel or offer is a change worth making. A caveat, a safeguard or a narrower promise mostly makes the idea harder to attack and worse to own. If only the market can say whether the objection is right, change nothing, and leave it for a test.

The founder reads your edit as a diff, so leave the other sentences word for word, and let the text grow no longer. Do not undo what was done about the objections under "edited for earlier".

${IDEA_RULES}

Reply with one JSON object:
- "how": your main method: "replacing", "removing", "narrowing" or "adding". Or "test", if only a test can settle the objection. Or "none", if it is wrong or already answered.
- "change": in one or two sentences for the founder, without saying "I": what is now different and what that gives up, or else why nothing is.
- "text": the whole idea after your edit.
${BUSINESS_FIELDS}
With "test" or "none", leave "text" and every part of "business" empty.`;

const changes = (how: string): boolean => how !== "none" && how !== "test";

const Reply = z
  .object({
    how: oneOf([...EditMethod.options, "test"]),
    change: prose(),
    text: z.string().trim(),
    business: Business,
  })
  .refine(
    ({ how, text, business }) => !changes(how) || [text, ...Object.values(business)].every(Boolean),
    'An edit needs its whole "text", and every part of "business".',
  );

export const carryForwardQuestion: QuestionFor<"carry-forward"> = ({ brief, version, objection, absorbed }) =>
  question({
    instructions: INSTRUCTIONS,
    briefing: briefing(brief),
    material: [
      ...versionData("the winning text", version),
      ...(absorbed.length > 0 ? [data("edited for earlier", absorbed.join("\n\n"))] : []),
      data("the objection", objection),
    ],
    cache: true,
    schema: Reply,
    limit: { words: WORD_LIMITS.idea, of: ({ how, text }) => (changes(how) ? text : "") },
    resolve: ({ how, change, ...edited }): Amendment => {
      if (how === "test") return { how: "none", text: "", change, needsTest: true };
      return how === "none" ? { how, text: "", change } : { how, change, ...edited };
    },
  });
