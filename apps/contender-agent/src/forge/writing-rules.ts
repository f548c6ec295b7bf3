import { GOOD_BUSINESS, KNOWLEDGE_RULE, LANGUAGE_RULE, prose } from "@ideasmith/prompts";
import type { Version } from "@ideasmith/protocol";
import { WORD_LIMITS } from "@ideasmith/rubrics";
import { z } from "zod";

/** For whoever writes the text of an idea. */
export const IDEA_RULES = `Rules for the text of an idea:
- Tell the founder what to sell, as you would across a table, in short sentences that begin like "Sell…" or "Charge…". Say exactly who buys, what they get and how it works, what they pay, why they would take it over what they do today, through whom they are reached, and last, where it leads.
- One sharp offer that this founder could start selling within weeks. No list of features, no caveats, and no test plan. Words like "platform" or "seamless" say nothing.
- State your design choices plainly, with round prices in digits, in the founder's currency. Do not state a guess about the world as a fact.
- Keep to every constraint, if any are listed.
- Describe only the business. Never mention a debate, an objection, an assessment or an earlier version.

${KNOWLEDGE_RULE}

${LANGUAGE_RULE}`;

export const BUSINESS_FIELDS = `- "business": one short sentence each, of under 25 words: "payer", who pays, out of what money that they spend today; "price"; "channel", how this founder reaches the first 20 buyers and the next 200; and "growth", how many customers give the founder what they want, and the route to that many.`;

export const BusinessReply = z.object({ payer: prose(), price: prose(), channel: prose(), growth: prose() });

export const IDEA_LIMIT = { words: WORD_LIMITS.idea, of: ({ text }: Version): string => text };

/** Asked for before the text, so that the text is written from it. */
export const ANSWERS_FIELD = `- "answers", which the founder does not see: for each of the five questions, in about 35 words, how the adviser's suggestion answers it, and the best answer that you have seen or can think of.`;

/** For whoever writes the version that the founder is shown. */
export const BEST_VERSION_RULES = `${GOOD_BUSINESS}

The adviser's suggestion is the version to beat. Yours must answer each of the five questions at least as well, and one or two plainly better. So give up none of its strengths to dodge an objection, since every design has one, and add any cheap, sure gain that it missed. If people already pay, lead with selling more of what they pay for. It must not be what a named rival already is.

Before you write, do the sums: price, cost of serving, cost of winning a customer, cash needed, and how many this founder can win and serve. Do not close a gap with a price that these buyers would refuse. A risk that only a test can settle is listed, and not hedged against.`;

/** For whoever argues in a match. */
export const DEBATE_RULES = `The judge asks which is the better business for this founder, as it is written. Sums on either side's figures, and real rivals, precedents and laws, count most. Length, confidence and promises to change your variant earn nothing. Say "my variant" and "the other variant". ${KNOWLEDGE_RULE}

${LANGUAGE_RULE}`;
