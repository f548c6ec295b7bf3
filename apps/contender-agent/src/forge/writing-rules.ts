import { GOOD_BUSINESS, KNOWLEDGE_RULE, LANGUAGE_RULE, prose } from "@ideasmith/prompts";
import type { Version } from "@ideasmith/protocol";
import { WORD_LIMITS } from "@ideasmith/rubrics";
import { z } from "zod";

/** For whoever writes the text of an idea. */
export const IDEA_RULES = `Rules for the text of an idea:
- Tell the founder what to sell, as you would across a table, in plain, whole sentences that begin like "Sell…" or "Charge…". Say exactly who buys, what they get and how it works, what they pay, why they would take it over what they do today, through whom they are reached, and what else to do to grow.
- One sharp offer that this founder could start selling within weeks. No list of features, no caveats, no totals and no test plan. Words like "platform" or "seamless" say nothing.
- State your design choices plainly, with round prices in digits, in the founder's currency. Do not state a guess about the world as a fact.
- Keep to every constraint, if any are listed.
- Describe only the business. Never mention a debate, an objection, an assessment or an earlier version.

${KNOWLEDGE_RULE}

${LANGUAGE_RULE}`;

export const BUSINESS_FIELDS = `- "business": "payer", who pays, out of what money that they spend today; "price"; and "channel", how this founder reaches the first 20 buyers and the next 200, each in under 25 words. And "growth", in under 50: the route to what the founder wants, as a sum with every lever in it, and how many must be won a month once some leave.`;

export const BusinessReply = z.object({ payer: prose(), price: prose(), channel: prose(), growth: prose() });

export const IDEA_LIMIT = { words: WORD_LIMITS.idea, of: ({ text }: Version): string => text };

/** Asked for before the text, so that the text is written from it. */
export const NOTES_FIELD = `- "notes", which the founder does not see: three texts. First, in 40 words, the strengths of the design that you start from, each of which you must keep. Second, a draft of your version, in 80 words. Third, in 120 words, what a sceptical expert in this trade would say of that draft: what is wrong, unproven or missing, what should be cut, and any better move.`;

/** For whoever writes the version that the founder is shown. */
export const BEST_VERSION_RULES = `${GOOD_BUSINESS}

The adviser's suggestion is the version to beat, and most attempts to beat it make it worse: they raise the price, bolt on a service, or trade a known difficulty for an unknown one. So start from it, unless another design is plainly the better bet. Keep every strength of the design that you start from, and every sure gain, such as selling more to those who already pay. Then mend its real faults in the simplest way, and make it sharper: a buyer who needs it more, a first sale that is paid for and proves its worth, a channel that costs less. Make no change that a sceptical expert would argue with. It must not be what a named rival already is.

Before you write, do the sums: price, cost of serving, cost of winning a customer, cash needed, and how many this founder can win and serve. Where they fall short of what the founder wants, look to the price and to what the present buyers already spend, and else let them fall short: never close the gap with a second business, such as a service that needs staff. A risk that only a test can settle is listed, and not hedged against.`;

/** For whoever argues in a match. */
export const DEBATE_RULES = `The judge asks which is the better business for this founder, as it is written. Sums on either side's figures, and real rivals, precedents and laws, count most. Length, confidence and promises to change your variant earn nothing. Say "my variant" and "the other variant". ${KNOWLEDGE_RULE}

${LANGUAGE_RULE}`;
