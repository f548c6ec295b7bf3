import { blindBriefing, data, LANGUAGE_RULE, oneOf, prose, type QuestionFor, question } from "@ideasmith/prompts";
import { Preference } from "@ideasmith/protocol";
import { z } from "zod";

// It shares no criteria or scale with the forge's judge, whose taste the forge's text has been fitted to.
const INSTRUCTIONS = `Two equally able teams will each spend a year on one of two plans, A and B. Predict which is more likely to be serving real users, and covering its costs, at the end of it.

For each plan, think through how it would most likely fail. Judge what would be built and not how it is told: where a plan leaves a detail open, assume an ordinary choice, not one that solves its hard problem. Take each plan's own prices and costs as given, and do the sums. Length, polish, position, praise of itself and claims about the market that have no source predict nothing. A plan that breaks a listed constraint fails.

${LANGUAGE_RULE}

Reply with one JSON object:
- "grounds": two or three sentences on the difference that decides it.
- "better": "a" or "b". Or "neither", if they are the same in substance or you would not bet on one over the other.`;

const Reply = z.object({ grounds: prose(), better: oneOf(Preference.options) });

export const comparisonQuestion: QuestionFor<"comparison"> = ({ brief, a, b }) =>
  question({
    instructions: INSTRUCTIONS,
    briefing: blindBriefing(brief),
    material: [data("plan A", a), data("plan B", b)],
    schema: Reply,
  });

const OF_ADVICE = `A founder asked two advisers about an idea, and can act on only one answer, A or B. Say which would leave this founder better off.

Weigh whether its verdict is right, whether its facts and sums hold, whether the version that it proposes is a better business for this founder, and whether its next step would really settle anything. Length, layout, polish, position and confidence earn nothing.

${LANGUAGE_RULE}

Reply with one JSON object:
- "grounds": two or three sentences on the difference that decides it.
- "better": "a" or "b". Or "neither", if you would not bet on one over the other.`;

export const adviceComparisonQuestion: QuestionFor<"advice-comparison"> = ({ brief, idea, a, b }) =>
  question({
    instructions: OF_ADVICE,
    briefing: [data("the founder's idea", idea), ...blindBriefing(brief)],
    material: [data("answer A", a), data("answer B", b)],
    schema: Reply,
  });
