import { dataIn, listFor, numbersIn } from "./prompt-parts.ts";
import { type Random, sentenceFrom, wordFrom } from "./seeded.ts";

type Reply = (prompt: string, random: Random) => Record<string, unknown>;

const text = (random: Random): string => [sentenceFrom(random), sentenceFrom(random), sentenceFrom(random)].join(" ");

const sentences = (random: Random, ...names: string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, sentenceFrom(random)]));

const business = (random: Random): object => sentences(random, "payer", "price", "channel", "growth");

const version = (random: Random): object => ({ text: text(random), business: business(random) });

const KEPT = { user: "kept", problem: "kept", mechanism: "kept", price: "kept" };

function side(random: Random): object {
  const score = (): number => 1 + Math.floor(random() * 5);
  return {
    ...sentences(random, "grounds", "objectionAgainst"),
    scores: { impact: score(), feasibility: score(), robustness: score(), defensibility: score(), clarity: score() },
    top: 1,
    bottom: 1,
    intent: "kept",
  };
}

const argument: Reply = (_, random) => ({ text: text(random), findings: [1] });

/** Low, likely and high. A customer nets 380 a year, 158 are needed, and `reachable` decides. */
const INPUTS = {
  price: [40, 50, 60],
  salesPerYear: [12, 12, 12],
  costPerSale: [5, 10, 15],
  costToWin: [200, 300, 600],
  yearsKept: [2, 3, 4],
  fixedCosts: [50_000, 60_000, 80_000],
  reachable: [100, 200, 400],
};

/** Each phrase comes back in capitals, with its markers as they were. */
function translation(prompt: string): object {
  const lines = Array.from(dataIn(prompt, "phrases to translate").matchAll(/^(\w+): (.*)$/gm));
  const capitals = (phrase: string): string =>
    phrase.replace(/\{\w+\}|[^{]+/g, (part) => (part.startsWith("{") ? part : part.toUpperCase()));
  const phrases = lines.map(([, key, phrase = ""]) => ({ key, text: capitals(phrase) }));
  return phrases.length > 0 ? { locale: "de", phrases } : {};
}

export const FORGE_REPLIES = {
  assessment: (prompt, random) => ({
    ...sentences(random, "freeAlternative", "sums", "worthKeeping", "assumed", "reason"),
    facts: [{ kind: "rival", name: wordFrom(random), text: sentenceFrom(random), finding: 0 }],
    notes: [],
    advice: [text(random)],
    killers: [sentenceFrom(random)],
    verdict: "small",
    ...translation(prompt),
  }),
  "fact-check": (prompt) => ({
    facts: listFor(prompt, "facts to check", () => ({ sentence: 1, outcome: "confirmed" })),
  }),
  variant: (_, random) => ({ ...version(random), ...sentences(random, "rationale", "selfWeakness") }),
  opening: argument,
  rebuttal: argument,
  reading: (_, random) => ({ a: side(random), b: side(random), failedToAnswer: "neither", prefers: "a" }),
  "carry-forward": (prompt, random) => ({
    how: "narrowing",
    text: `${dataIn(prompt, "the winning text").replace(/ The [a-z ]+\.$/, "")} ${sentenceFrom(random)}`,
    change: sentenceFrom(random),
    business: business(random),
  }),
  critique: (prompt, random) => ({
    ...sentences(random, "objection", "riskiestAssumption"),
    findings: [1],
    criticisms: listFor(prompt, "criticisms", (number) => ({
      grounds: sentenceFrom(random),
      fate: ["open", "answered", "untouched"][number % 3],
    })),
    intent: KEPT,
  }),
  "final-amendment": (_, random) => ({
    ...version(random),
    ...sentences(random, "change", "riskiestAssumption"),
    notes: [],
    answered: [1],
    openRisks: [{ risk: sentenceFrom(random), covers: [] }],
  }),
  "quick-version": (_, random) => ({ ...version(random), notes: [], openRisks: [sentenceFrom(random)] }),
  "closing-check": (_, random) => ({ doubts: [], grounds: sentenceFrom(random), best: "a" }),
  "concern-check": (prompt, random) => ({
    versions: numbersIn(prompt, "versions to check").map(() => ({
      weaknesses: listFor(prompt, "weaknesses to check", () => ({ grounds: sentenceFrom(random), fate: "partly" })),
    })),
  }),
  "numbers-and-test": (_, random) => ({
    ...sentences(random, "doubts", "riskiestAssumption", "firstCheck"),
    intent: KEPT,
    kind: "business",
    currency: "USD",
    inputs: Object.fromEntries(
      Object.entries(INPUTS).map(([name, [low, likely, high]]) => [
        name,
        { reason: sentenceFrom(random), low, likely, high, origin: "guess" },
      ]),
    ),
    test: { ...sentences(random, "what", "withWhom", "counts", "cost"), planned: 20, pass: 5, stop: 1, days: 7 },
  }),
  memo: (_, random) => ({
    ...sentences(random, "critique", "asGivenReason", "bestReason", "keepsIntent", "onDiagnosis"),
    best: "test",
    workings: [],
    advice: [text(random)],
    otherDirections: [sentenceFrom(random), sentenceFrom(random)],
  }),
} satisfies Record<string, Reply>;
