import {
  briefing,
  data,
  directionText,
  factFrom,
  factText,
  KNOWLEDGE_RULE,
  LANGUAGE_RULE,
  numbered,
  oneOf,
  prose,
  type QuestionFor,
  question,
  unlinkedProse,
  VERDICTS,
  versionData,
} from "@ideasmith/prompts";
import { type Fact, IdeaVerdict, type MemoPart } from "@ideasmith/protocol";
import { fillMarkers, losesMoney, markersIn, required, type TaskInput, WORD_LIMITS } from "@ideasmith/rubrics";
import { z } from "zod";
import { figuresFor, strayFigures, sumsData } from "./memo-figures.ts";

// The writer lays the advice out. Given a form with a count of words for each part, it wrote what judges liked less than a chat's answer.
const INSTRUCTIONS = `You are a seasoned startup adviser. A founder asks what you think of their idea. You are shown a first assessment, the best version that a long search has found, its sums and a test. Write the advice that they will act on. Be frank and specific. Say whether their idea is worth pursuing and why, recommend the best version, and say how to test it cheaply. They have read nothing else, so never speak of what you were shown.

Code does the sums. Where you give a figure that has a marker, write the marker, such as {price}, which brings its own currency sign. Give the sums as estimates, with {customersNeeded} and the input that decides them, and give the test's {planned}, {pass} and {stop}. Any other amount of money, or count above 99, must be one that you are shown.

${KNOWLEDGE_RULE} ${LANGUAGE_RULE}

Reply with one JSON object:
- "critique", which the founder does not see: about 150 words from a sceptical expert in this trade, on what in this material is wrong, unproven or missing.
- "asGivenReason": your opening, of about 70 words: why the idea as given gets the assessment's verdict, which code states before your first sentence.
- "advice": the rest of your answer, in at most 385 words, laid out as you see fit, as a list of its paragraphs. Begin a heading with "# ", and an item of a list with "- ". If a sourced fact bears a paragraph out, end it with that fact's number, as in [2].
- "bestReason": in under 20 words, why the best version gets your verdict.
- "best": that verdict, which is one of:
${VERDICTS}
- "keepsIntent": after a pivot, the best version that keeps their user and mechanism, in under 16 words. Otherwise empty.
- "onDiagnosis": if a diagnosis is shown, how its conclusion fits your verdicts, or why they differ, in under 20 words. Otherwise empty.
- "otherDirections": two, of under 14 words each, with when to take it.`;

function materialOf(input: TaskInput<"memo">, sourced: Fact[]): string[] {
  const { brief, best, pivot, openRisks, test, others } = input;
  const diagnosis = brief.evidence?.diagnosis;
  const marked = (part: string): string => (["planned", "pass", "stop"].includes(part) ? `{${part}}` : part);
  const testLines = Object.entries(test).map(([part, value]) => `${marked(part)}: ${value}`);
  return [
    ...(diagnosis ? [data("a diagnosis from research", diagnosis)] : []),
    ...(sourced.length > 0 ? [numbered("sourced facts", sourced.map(factText))] : []),
    ...others.map((other) => data("a direction that was tried", directionText(other))),
    ...(best
      ? [...versionData("the best version", best), pivot ? "It is a pivot." : "It is no pivot."]
      : ["No version beat the founder's own. So it is the best version, and your verdict stands for both."]),
    numbered("its open risks", openRisks),
    sumsData(input),
    data("its test", testLines.join("\n")),
  ];
}

const POINTER = /\s*\[(\d+)\]/g;

function partOf(line: string, sourced: Fact[]): MemoPart {
  const [, mark, text = ""] = /^(#+ |- )?(.*)$/s.exec(line.trim()) ?? [];
  const numbers = new Set(Array.from(text.matchAll(POINTER), ([, number]) => Number(number)));
  return {
    kind: mark === undefined ? "paragraph" : mark === "- " ? "item" : "heading",
    text: text.replace(POINTER, ""),
    sources: [...numbers].flatMap((number) => sourced[number - 1]?.source ?? []),
  };
}

export const memoQuestion: QuestionFor<"memo"> = (input) => {
  const { brief, findings, best, pivot, numbers } = input;
  const assessment = required(brief.assessment, "the assessment");
  const known = [...assessment.facts, ...findings.map((finding) => factFrom(finding.claim, finding))];
  const sourced = known.filter(({ basis }) => basis === "sourced");
  const shown = { briefing: briefing({ ...brief, evidence: undefined }), material: materialOf(input, sourced) };
  const given = [...shown.briefing, ...shown.material].join("\n");
  const figures = figuresFor(input);
  const fill = (text: string): string => fillMarkers(text, figures);
  const placed = unlinkedProse().superRefine((text, context) => {
    const stray = strayFigures(text, given, figures);
    if (stray.length > 0) context.addIssue(`must give only the figures shown, so not: ${stray.join(", ")}`);
  });
  const diagnosis = brief.evidence?.diagnosis;
  const optional = z.string().trim();
  return question({
    instructions: INSTRUCTIONS,
    ...shown,
    schema: z.object({
      critique: prose(),
      asGivenReason: unlinkedProse(),
      advice: z.array(placed).min(1),
      bestReason: placed,
      best: oneOf(IdeaVerdict.options.filter((verdict) => verdict !== "build" || !losesMoney(numbers))),
      keepsIntent: optional,
      onDiagnosis: diagnosis ? prose() : optional,
      otherDirections: z.array(prose()),
    }),
    limit: {
      words: WORD_LIMITS.advice,
      of: (reply) => [reply.asGivenReason, reply.bestReason, ...reply.advice].join(" "),
    },
    resolve(reply) {
      const markers = markersIn(reply.advice.join(" "));
      const lines = reply.advice.flatMap((text) => text.split(/\n+/));
      return {
        verdict: {
          asGiven: best ? assessment.verdict : reply.best,
          asGivenReason: partOf(fill(reply.asGivenReason), sourced).text,
          best: reply.best,
          bestReason: fill(reply.bestReason),
        },
        memo: {
          advice: lines.map((line) => partOf(fill(line), sourced)),
          gives: {
            sums: markers.includes("customersNeeded"),
            test: markers.includes("pass") && markers.includes("stop"),
          },
          keepsIntent: pivot ? fill(reply.keepsIntent) : "",
          onDiagnosis: diagnosis ? fill(reply.onDiagnosis) : "",
          otherDirections: reply.otherDirections.slice(0, 2).map(fill),
        },
      };
    },
  });
};
