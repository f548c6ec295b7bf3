import { briefing, CITING, citing, data, prose, type Question, type QuestionFor } from "@ideasmith/prompts";
import { type TaskInput, type TaskOutput, WORD_LIMITS } from "@ideasmith/rubrics";
import { z } from "zod";
import { DEBATE_RULES } from "./writing-rules.ts";

const OPENING = `Two variants of a founder's idea meet in a debate. You open for the one under "your variant".

First say briefly why yours is better, on the criteria where the two really differ. Then spend most of your words on the other variant's single worst weakness: which of its sentences fails, for whom, and what happens then. One objection that would sink it beats five that would not, and one that hits your own variant just as hard is worthless. If you lose, the winner is rewritten to answer your objection, so make it one that the founder needs to hear.

${DEBATE_RULES}

Reply with one JSON object:
- "text": your opening, about 160 words and never more than 200.
${CITING}`;

const REBUTTAL = `Two variants of a founder's idea meet in a debate. You speak for the one under "your variant", and the other side has just attacked it. This is your only answer.

Answer the main objection in that attack, from what your variant already says. Show where it misreads your variant, or why the harm is smaller than claimed. If it is right, concede it and say what still stands: the judge prefers that to a dodge. Add no feature, and open no new attack, since the other side cannot reply.

${DEBATE_RULES}

Reply with one JSON object:
- "text": your rebuttal, about 110 words and never more than 150.
${CITING}`;

function argument(
  instructions: string,
  words: number,
  { brief, mine, theirs }: TaskInput<"opening">,
  more: string[] = [],
): Question<{ text: string; findings?: number[] }, TaskOutput<"opening">> {
  return {
    instructions,
    briefing: briefing(brief),
    material: [data("your variant", mine), data("the other variant", theirs), ...more],
    cache: true,
    schema: citing(z.object({ text: prose() }), brief),
    limit: { words, of: ({ text }) => text },
    resolve: ({ text, findings }) => ({ text, cites: findings }),
  };
}

export const openingQuestion: QuestionFor<"opening"> = (input) => argument(OPENING, WORD_LIMITS.opening, input);

export const rebuttalQuestion: QuestionFor<"rebuttal"> = (input) =>
  argument(REBUTTAL, WORD_LIMITS.rebuttal, input, [data("the attack on your variant", input.attack)]);
