import {
  briefing,
  citing,
  citingRule,
  data,
  prose,
  type Question,
  type QuestionFor,
  versionData,
} from "@ideasmith/prompts";
import { type TaskInput, type TaskOutput, WORD_LIMITS } from "@ideasmith/rubrics";
import { z } from "zod";
import { DEBATE_RULES } from "./writing-rules.ts";

const OPENING = `Two variants of a founder's idea meet in a debate. You open for the one under "your variant".

Say in a sentence why yours is the better business. Spend the rest on the other variant's single worst weakness: the buyer who will not pay, the sum that fails, the rival who already does it, or what this founder cannot do. "It is unproven" hits both sides, and is worthless. The winner is rewritten to answer the loser's objection, so make it one that the founder needs to hear.

${DEBATE_RULES}

Reply with one JSON object:
- "text": your opening, in about 110 words.`;

const REBUTTAL = `Two variants of a founder's idea meet in a debate. You speak for the one under "your variant", and the other side has just attacked it. This is your only answer.

Defend it. Show where the attack has a fact or a sum wrong, who has overcome the same obstacle, or why the business still pays if the attack is half right. Concede only what you cannot honestly contest. Add no feature, and open no new attack, since the other side cannot reply.

${DEBATE_RULES}

Reply with one JSON object:
- "text": your rebuttal, in about 70 words.`;

function argument(
  instructions: string,
  words: number,
  { brief, mine, theirs }: TaskInput<"opening">,
  more: string[] = [],
): Question<{ text: string; findings?: number[] }, TaskOutput<"opening">> {
  // The adviser's own plan is on neither side, and would be paid for in every exchange.
  const assessment = brief.assessment && { ...brief.assessment, advice: [] };
  return {
    instructions: instructions + citingRule(brief),
    briefing: briefing({ ...brief, assessment }),
    material: [...versionData("your variant", mine), ...versionData("the other variant", theirs), ...more],
    cache: true,
    schema: citing(z.object({ text: prose() }), brief),
    limit: { words, of: ({ text }) => text },
    resolve: ({ text, findings }) => ({ text, cites: findings }),
  };
}

export const openingQuestion: QuestionFor<"opening"> = (input) => argument(OPENING, WORD_LIMITS.opening, input);

export const rebuttalQuestion: QuestionFor<"rebuttal"> = (input) =>
  argument(REBUTTAL, WORD_LIMITS.rebuttal, input, [data("the attack on your variant", input.attack)]);
