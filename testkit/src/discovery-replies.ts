import { dataIn, forEachIn, listFor, numbersIn } from "./prompt-parts.ts";
import { type Random, sentenceFrom, wordFrom } from "./seeded.ts";

/** A reply that gives every idea in the prompt this score, from 0 to 10, on all six dimensions. */
export function ratingsOf(prompt: string, score: () => number): { ratings: object[] } {
  const qualities = ["value", "feasibility", "alignment", "novelty", "timeCriticality", "effort"];
  const entry = (): object =>
    Object.fromEntries(qualities.map((quality) => [quality, { reason: "It is so.", score: score() }]));
  return { ratings: Array.from(prompt.matchAll(/<data name="idea \d+ to score">/g), entry) };
}

/** One idea that rests on every finding in the prompt. */
export function ideaIn(prompt: string, random: Random): Record<string, unknown> {
  const text = (): string => sentenceFrom(random);
  return {
    findings: numbersIn(prompt, "findings").slice(0, 12),
    against: [],
    title: `${wordFrom(random)} ${wordFrom(random)}`,
    ...{
      audience: text(),
      problem: text(),
      solution: text(),
      difference: text(),
      nextStep: text(),
      openQuestions: [text()],
    },
    ...{ components: [1], feasibility: { technology: text(), market: text(), team: text() }, size: "small" },
  };
}

type Reply = (prompt: string, random: Random) => Record<string, unknown>;

export const DISCOVERY_REPLIES = {
  "search-plan": (prompt, random) => {
    const query = (): object => ({
      question: sentenceFrom(random),
      keywords: `${wordFrom(random)} ${wordFrom(random)}`,
    });
    return { language: "English", topics: forEachIn(prompt, "topics to search", () => [query(), query()]) };
  },
  findings: (prompt, random) => {
    const ofCustomers = dataIn(prompt, "what customers said") !== "";
    const sentences = ofCustomers ? numbersIn(prompt, "what customers said").slice(0, 16) : [1];
    return {
      findings: [{ sentences, claim: sentenceFrom(random), rivalMove: "none", keywords: wordFrom(random) }],
      absences: [],
    };
  },
  "second-source": (prompt) => ({ confirmedBy: forEachIn(prompt, "claims to confirm", () => []) }),
  recall: (_, random) => ({ claims: [sentenceFrom(random)] }),
  ideas: (prompt, random) => ({ ideas: [ideaIn(prompt, random)] }),
  duplicates: (prompt) => ({ pairs: listFor(prompt, "pairs to compare", () => ({ verdict: "different" })) }),
  rating: (prompt, random) => ratingsOf(prompt, () => 3 + Math.floor(random() * 6)),
} satisfies Record<string, Reply>;
