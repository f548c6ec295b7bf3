import type { KindOf } from "@ideasmith/rubrics";
import { DISCOVERY_REPLIES } from "./discovery-replies.ts";
import { FORGE_REPLIES } from "./forge-replies.ts";
import { type Random, sentenceFrom, wordFrom } from "./seeded.ts";

export type CallKind = KindOf<"contender" | "judge">;

/** The kind of a prompt, told from a tag that only it holds. The first that matches counts. */
const MARKS: [CallKind, string][] = [
  ["review", "the draft to review"],
  ["revision", "the draft to revise"],
  ["pick", "variants to pick from"],
  ["comparison", "plan A"],
  ["naming-check", "criticisms to search"],
  ["repair-check", "the version to check"],
  ["dimension-score", "the dimension to score"],
  ["root-cause", "the weak dimension"],
  ["pivots", "weaknesses to mend"],
  ["concern-check", "weaknesses to check"],
  ["search-plan", "topics to search"],
  ["second-source", "claims to confirm"],
  ["findings", "the topic"],
  ["recall", "the topic to recall"],
  ["ideas", "your line of research"],
  ["duplicates", "pairs to compare"],
  ["rating", "idea 1 to score"],
  ["chat", "the idea to advise on"],
  ["advice-comparison", "answer A"],
  ["assessment", "the idea to assess"],
  ["fact-check", "facts to check"],
  ["quick-version", "to write"],
  ["numbers-and-test", "the version to work out"],
  ["memo", "its sums"],
  ["reading", "variant A"],
  ["closing-check", "version A"],
  ["final-amendment", "objections to the survivor"],
  ["critique", "the survivor"],
  ["carry-forward", "the objection"],
  ["rebuttal", "the attack on your variant"],
  ["opening", "your variant"],
  ["variant", "your axis"],
  ["intake", "the founder's idea"],
];

/** The intake has no tag of its own, so it is known by having no other than these. */
const OF_THE_INTAKE = ["language", "the founder's idea", "your last reply", "what was wrong with it"];

/** A prompt that asks for no JSON object is a test's own, and has no kind. */
export function kindOf(prompt: string): CallKind | undefined {
  const tags = Array.from(prompt.matchAll(/^<data name="(.*)">/gm), ([, name = ""]) => name);
  if (!prompt.includes("Reply with one JSON object")) return undefined;
  const kind = MARKS.find(([, name]) => tags.includes(name))?.[0];
  if (kind && (kind !== "intake" || tags.every((name) => OF_THE_INTAKE.includes(name)))) return kind;
  throw new Error(
    `The fake model knows no prompt with the tags: ${tags.join(", ")}. Add it to testkit/src/replies.ts.`,
  );
}

/** A valid reply of made-up words. */
export function usualReply(prompt: string, random: Random): Record<string, unknown> {
  const word = (): string => wordFrom(random);
  const sentence = (): string => sentenceFrom(random);
  const text = (): string => [sentence(), sentence(), sentence()].join(" ");
  const score = (): number => 1 + Math.floor(random() * 5);

  const kind = kindOf(prompt);
  switch (kind) {
    case undefined:
      return {};
    case "intake": {
      const intent = { user: "residents", problem: "idle tools", mechanism: "a shared shed", price: null };
      return {
        status: "ready",
        name: "Tool shed",
        language: "English",
        lane: "b2b",
        market: "property services",
        intent,
        questions: [],
        ideas: [],
      };
    }
    case "chat":
      return { advice: text(), idea: text() };
    case "review":
      return { critique: text() };
    case "revision":
      return { text: text() };
    case "pick":
      return { grounds: sentence(), best: 2 };
    case "comparison":
    case "advice-comparison":
      return { grounds: sentence(), better: random() < 0.5 ? "a" : "b" };
    case "naming-check":
      return { grounds: sentence(), criticism: 1 };
    case "repair-check":
      return { grounds: sentence(), flaw: "remains", purpose: "kept" };
    case "dimension-score":
      return { evidence: [1], rationale: sentence(), score: 45 + 5 * score() };
    case "root-cause":
      return { fact: 1, description: text(), cause: "addressable", failureMode: sentence() };
    case "pivots": {
      const said = (): object => ({
        variables: [word()],
        change: sentence(),
        description: sentence(),
        tradeOffs: sentence(),
      });
      return {
        pivots: ["audience", "pricing"].map((type) => ({
          type,
          addresses: [1],
          evidence: [1],
          effort: "low",
          keeps: 1,
          ...said(),
        })),
      };
    }
    default:
      return { ...FORGE_REPLIES, ...DISCOVERY_REPLIES }[kind](prompt, random);
  }
}
