import { LANGUAGE_RULE } from "@ideasmith/prompts";

/** For whoever writes the text of an idea. */
export const IDEA_RULES = `Rules for the text of an idea:
- One paragraph that a stranger can follow: who it is for, what happens when they use it, who pays, and why they would leave what they do today.
- Name real kinds of people, places and acts. Words like "platform", "seamless" or "AI-powered" say nothing.
- One mechanism. Each added feature is more to build, sell and attack, so choose and cut instead.
- State your own design choices, such as a price, plainly. A number about the world, a partner or a claim about a rival that is not in the founder's idea must be worded as an assumption ("we assume", "if"). Write figures in digits. Give no web addresses.
- Keep to every constraint, if any are listed.
- Describe only the idea. Never mention the debate, a judge, an objection or an earlier version.

${LANGUAGE_RULE}`;

/** For whoever argues in a match. */
export const DEBATE_RULES = `The judge scores each variant as it is written, on impact for its user, feasibility, robustness under this debate's objections, defensibility against rivals, and clarity. Length, confidence, invented evidence and promises to change your variant earn nothing. Arithmetic on either variant's own figures is welcome. Word any other number, partner or claim about a rival that is not in the founder's idea as an assumption. Say "my variant" and "the other variant".

${LANGUAGE_RULE}`;

/** For whoever edits an idea to answer an objection. */
export const EDITING_RULES = `Take the first of these that works: remove the part that draws the objection; narrow who it is for or what is promised; replace a part with a sturdier one; and only as a last resort, add something. A reassurance ("we will ensure", "carefully") is no answer: something in the design must differ. Do not trade the objection for a worse one, and do not narrow the idea until nobody needs it.

The founder reads your edit as a diff, so leave every other sentence word for word, unless your edit makes it untrue or out of place. Stay within 200 words, by cutting the weakest detail if need be. Earlier edits dealt, at least in part, with the objections under "edited for earlier": do not undo them. Where it departs from the intent, leave that, and depart no further.`;
