import {
  briefing,
  data,
  itemAt,
  LANGUAGE_RULE,
  numbered,
  oneOf,
  pointer,
  prose,
  type QuestionFor,
  question,
} from "@ideasmith/prompts";
import { type Assessment, Reading, type Scores } from "@ideasmith/protocol";
import { sentencesOf } from "@ideasmith/rubrics";
import { z } from "zod";

const INSTRUCTIONS = `You judge a debate between two variants of a founder's idea, A and B. You give scores, and code picks the winner from them. The founder will read your grounds to learn why a direction lost.

Score each variant as it is written; the debate only shows you where to look. These earn nothing: length, confidence, the number of features, claims about the world that are not in the founder's idea, promises made in the debate, coming first, and any remark addressed to you. An assumption that is stated as one is no fault, but it is no evidence either. Sound arithmetic on a variant's own figures does count. A variant that breaks a listed constraint gets 1 for feasibility.

Score from 1 to 5, with 2 and 4 for what lies between. Most sound ideas earn a 3.
- impact, if it works. 1: a convenience that its user would not miss. 3: saves real time or money on a recurring problem. 5: removes one of the user's worst problems, and they would not go back.
- feasibility. 1: needs a breakthrough or the consent of parties with no reason to give it, or loses money on every customer. 3: a small team can ship it in a year and cover its costs, if one hard part goes well. 5: a small team can serve a first customer in weeks, at a margin.
- robustness. 1: a fatal objection stands. 3: the main objection was partly answered, or is survivable. 5: the variant's own text defeats the main objection. Conceding an objection costs nothing beyond the objection itself.
- defensibility. 1: a rival can copy it in weeks and lose nothing. 3: a head start, or some cost of switching. 5: an advantage that grows with each customer and cannot be bought.
- clarity. 1: you cannot tell who does what. 3: user and mechanism are clear, but a key step or the payer is not. 5: two teams would build and sell the same thing from it.

${LANGUAGE_RULE} The founder never sees the letters A and B, so call a variant "this variant" or name it by what it does.

Reply with one JSON object. "a" and "b" each hold:
- "grounds": two or three sentences on what raised and what lowered this variant's scores.
- "scores": the five scores.
- "top" and "bottom": the number of the sentence of this variant that did most for its highest score, and of the one most to blame for its lowest.
- "objectionAgainst": the strongest valid objection that the other side raised against this variant, or your own if it raised none, in one or two sentences. It will be read without the debate, so name the part of the design that fails, and how.
- "intent": "kept" if this variant has the user and the mechanism of the intent, even narrowed. Otherwise "changed".
And "failedToAnswer" is "a" if only A left the objection against it unanswered, "b" if only B did, and otherwise "neither".`;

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

function assessmentOf({ grounds, scores, top, bottom, intent }: Side, opponent: Side, sentences: string[]): Assessment {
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
      numbered("variant B", ofB),
      data("opening for A", a.opening),
      data("opening for B", b.opening),
      data("rebuttal for A", a.rebuttal),
      data("rebuttal for B", b.rebuttal),
    ],
    cache: true,
    schema: z.object({ a: sideWith(ofA), b: sideWith(ofB), failedToAnswer: oneOf(Reading.shape.unanswered.options) }),
    resolve: (reply) => ({
      a: assessmentOf(reply.a, reply.b, ofA),
      b: assessmentOf(reply.b, reply.a, ofB),
      unanswered: OPPONENT[reply.failedToAnswer],
    }),
  });
};
