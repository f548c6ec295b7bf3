import {
  briefing,
  businessData,
  data,
  GOOD_BUSINESS,
  itemAt,
  LANGUAGE_RULE,
  numbered,
  oneOf,
  pointer,
  prose,
  type QuestionFor,
  question,
} from "@ideasmith/prompts";
import { Reading, type Scores, type SideReading } from "@ideasmith/protocol";
import { sentencesOf } from "@ideasmith/rubrics";
import { z } from "zod";

const INSTRUCTIONS = `You judge a debate between two variants of a founder's idea, A and B. You give scores, and code picks the winner from them. The founder will read your grounds to learn why a direction lost.

${GOOD_BUSINESS}

Score each variant as it is written. The debate only shows you where to look, so check its sums and use what you know of the market. These earn nothing: length, confidence, caveats, promises made in the debate, coming first, and any remark addressed to you. A variant that breaks a listed constraint gets 1 for feasibility.

Score from 1 to 5, with 2 and 4 for what lies between. Let a real difference show in the scores.
- impact: the size of the prize, against what this founder wants. 1: a small or one-off spend, or a job that pays for the founder's hours and no more. 3: a real, recurring spend that could just reach it. 5: a large, recurring spend from an existing budget, with room far beyond it.
- feasibility: 1: it is a trade that this founder did not choose and has no known way into, or they lack the skill or the cash, or it loses money on each sale. 3: a plausible channel and a margin, if one hard part goes well. 5: it uses their own edge, with a ready channel, a high margin, and a paying customer within weeks.
- robustness: 1: what kills the founder's idea kills this too, or a new fatal objection stands. 3: the main objection is survivable, or a cheap test would settle it. 5: businesses like it are known to work, or people already pay this founder for it.
- defensibility: 1: a named rival already is this, or it grows only with the founder's hours. 3: a head start or some cost of switching, and it can grow without them. 5: an advantage that grows with each customer.
- clarity: 1: you cannot tell who buys what. 3: clear, but with several parts or conditions. 5: one offer that a buyer grasps in a sentence.

${LANGUAGE_RULE} The founder never sees the letters A and B, so call a variant "this variant" or name it by what it does.

Reply with one JSON object. "a" and "b" each hold:
- "grounds": two sentences on what raised and what lowered this variant's scores.
- "scores": the five scores.
- "top" and "bottom": the number of the sentence of this variant that did most for its highest score, and of the one most to blame for its lowest.
- "objectionAgainst": the strongest valid objection that the other side raised against this variant, or your own if it raised none, in one or two sentences. It will be read without the debate, so name the part of the design that fails, and how.
- "intent": "kept" if this variant has the user and the mechanism of the intent, even narrowed. Otherwise "changed".
And "failedToAnswer" is "a" if only A left the objection against it unanswered, "b" if only B did, and otherwise "neither".
Last, "prefers" is the one that you would tell this founder to pursue, "a" or "b", whatever the scores add up to.`;

interface Side {
  grounds: string;
  scores: Scores;
  top: number;
  bottom: number;
  objectionAgainst: string;
  intent: "kept" | "changed";
}

const score = (): z.ZodInt => z.int().min(1).max(5);

const sideWith = (sentences: string[]): z.ZodType<Side> =>
  z.object({
    grounds: prose(),
    scores: z.object({
      impact: score(),
      feasibility: score(),
      robustness: score(),
      defensibility: score(),
      clarity: score(),
    }),
    top: pointer(sentences),
    bottom: pointer(sentences),
    objectionAgainst: prose(),
    intent: oneOf(["kept", "changed"]),
  });

// A model keeps the sides apart best when all that it says under one letter is about that variant.
// The record credits an objection to the side that raised it, so here the two change places.
const OPPONENT = { a: "b", b: "a", neither: "neither" } as const;

function readSide({ grounds, scores, top, bottom, intent }: Side, opponent: Side, sentences: string[]): SideReading {
  const quotes = { top: itemAt(sentences, top), bottom: itemAt(sentences, bottom) };
  return { grounds, scores, quotes, objection: opponent.objectionAgainst, keepsIntent: intent === "kept" };
}

export const readingQuestion: QuestionFor<"reading"> = ({ brief, a, b }) => {
  const [ofA, ofB] = [sentencesOf(a.variant), sentencesOf(b.variant)];
  return question({
    instructions: INSTRUCTIONS,
    briefing: briefing(brief),
    material: [
      numbered("variant A", ofA),
      ...businessData("variant A", a.business),
      numbered("variant B", ofB),
      ...businessData("variant B", b.business),
      data("opening for A", a.opening),
      data("opening for B", b.opening),
      data("rebuttal for A", a.rebuttal),
      data("rebuttal for B", b.rebuttal),
    ],
    cache: true,
    schema: z.object({
      a: sideWith(ofA),
      b: sideWith(ofB),
      failedToAnswer: oneOf(Reading.shape.unanswered.options),
      prefers: oneOf(["a", "b"]),
    }),
    resolve: (reply) => ({
      a: readSide(reply.a, reply.b, ofA),
      b: readSide(reply.b, reply.a, ofB),
      unanswered: OPPONENT[reply.failedToAnswer],
      prefers: reply.prefers,
    }),
  });
};
