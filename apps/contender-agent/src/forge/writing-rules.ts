import { GOOD_BUSINESS, KNOWLEDGE_RULE, LANGUAGE_RULE, prose } from "@ideasmith/prompts";
import type { Version } from "@ideasmith/protocol";
import { WORD_LIMITS } from "@ideasmith/rubrics";
import { z } from "zod";

/** For whoever writes the text of an idea. */
export const IDEA_RULES = `Rules for the text of an idea:
- Write it as you would say it to a friend across a table: who it is for, what they get, what they pay, and why they would take it over what they do today.
- One offer that fits in a sentence. No list of features, no caveats, no phases, and no test plan. Words like "platform" or "seamless" say nothing.
- State your design choices plainly, with round prices in digits, in the founder's currency. Do not state a guess about the world as a fact.
- Keep to every constraint, if any are listed.
- Describe only the business. Never mention a debate, an objection, an assessment or an earlier version.

${KNOWLEDGE_RULE}

${LANGUAGE_RULE}`;

export const BUSINESS_FIELDS = `- "business": one short sentence each, of under 25 words: "payer", who pays, out of what money that they spend today; "price"; "channel", how this founder reaches the first 20 buyers and the next 200; and "growth", how it grows without more of the founder's hours.`;

export const BusinessReply = z.object({ payer: prose(), price: prose(), channel: prose(), growth: prose() });

export const IDEA_LIMIT = { words: WORD_LIMITS.idea, of: ({ text }: Version): string => text };

/** For whoever writes the version that the founder is shown. */
export const BEST_VERSION_RULES = `${GOOD_BUSINESS}

Stay as close to the founder's own idea as the facts allow: they chose it, and they know it. If it is sound, and above all if people already pay for it, keep its buyer and its product, and change only the one or two things that lift it most. If what kills it cannot be escaped, change the buyer, the payer or the mechanism, as far as it takes. It must not be what a named rival already is.

Before you write, do the sums: price, cost of serving, cost of winning a customer, and how many this founder can really win and serve. If they do not reach what the founder wants, change the design, not the guesses. Do not shrink it into a hand-run service to dodge a risk. A risk that only a test can settle is listed, and not hedged against.`;

/** For whoever argues in a match. */
export const DEBATE_RULES = `The judge asks which is the better business for this founder, as it is written. Sums on either side's figures, and real rivals, precedents and laws, count most. Length, confidence and promises to change your variant earn nothing. Say "my variant" and "the other variant". ${KNOWLEDGE_RULE}

${LANGUAGE_RULE}`;
