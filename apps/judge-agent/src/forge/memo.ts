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
import { type Citation, type Fact, IdeaVerdict, type MemoPart } from "@ideasmith/protocol";
import {
  fillMarkers,
  isMiscalculated,
  losesMoney,
  markersIn,
  required,
  type TaskInput,
  verdictAsGiven,
  WORD_LIMITS,
} from "@ideasmith/rubrics";
import { z } from "zod";
import { figuresFor, sumsData } from "./memo-figures.ts";

// The writer lays the advice out, and picks its sums. Given a form, or sums that it had to give, it lost to a chat's answer.
const INSTRUCTIONS = `You are a seasoned startup adviser. A founder asks what you think of their idea. You are shown a first answer to them, the best version that a long search has since found, its sums and a test. Write the final advice, which they will act on. Be frank and specific. Say whether their idea is worth pursuing and why, recommend the best version, and say how to test it cheaply. They have read nothing else, so never speak of what you were shown.

It must leave them better off than the first answer would. So keep every insight, name and good move of that answer that still applies, and add what the search has found. Where the best version has dropped a good move, bring it back as a next step or a fallback. Make the case for the best version: why these buyers will pay this price, why the channel will send them, and why it beats the obvious alternative. A point with its reason is worth more than three bare orders. The sums are sober already, so do not cut them again: show, in figures that they can follow, what it takes to reach what they want.

${KNOWLEDGE_RULE} ${LANGUAGE_RULE}

Reply with one JSON object:
- "critique", which the founder does not see: about 230 words. First, what another good adviser would most likely suggest in place of the best version, and in what that is better. Then what a sceptical expert in this trade would say is wrong, unproven or missing in the best version and its test. Mend all of that in your answer.
- "workings", which code checks: each sum of your own that you will quote, as plain arithmetic with its result, such as "12 * 2000 - 5000 = 19000".
- "asGivenReason": your opening, of about 75 words: why the idea as given gets the assessment's verdict, or yours on the best version if that is worse. Code states that verdict before your first sentence.
- "advice": the rest of your answer, in about 375 words, laid out as you see fit, as a list of its paragraphs. Begin a heading with "# ", and an item of a list with "- ". Use no other markup. Write the test's counts as {planned}, {pass} and {stop}, which code fills in, as it does any other marker that is shown. If a sourced fact bears a sentence out, end that sentence with the fact's number, as in [2].
- "bestReason": in under 15 words, why the best version gets your verdict.
- "best": that verdict, which is one of:
${VERDICTS}
- "keepsIntent": after a pivot, the best version that keeps their user and mechanism, in under 14 words. Otherwise empty.
- "onDiagnosis": if a diagnosis is shown, how its conclusion fits your verdicts, or why they differ, in under 20 words. Otherwise empty.
- "otherDirections": two, of under 12 words each, with when to take it.`;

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

function partOf(line: string): MemoPart {
  const [, mark, text = ""] = /^(#+ |- )?(.*)$/s.exec(line.trim()) ?? [];
  return { kind: mark === undefined ? "paragraph" : mark === "- " ? "item" : "heading", text };
}

/** Numbers a pointer by its source's place in `cited`, which it extends. One that points to nothing is dropped. */
function renumbered(text: string, sourced: Fact[], cited: Citation[]): string {
  return text.replace(/(\s*)\[(\d+)\]/g, (_, space: string, number: string) => {
    const source = sourced[Number(number) - 1]?.source;
    if (!source) return "";
    if (!cited.includes(source)) cited.push(source);
    return `${space}[${cited.indexOf(source) + 1}]`;
  });
}

export const memoQuestion: QuestionFor<"memo"> = (input) => {
  const { brief, findings, best, pivot, numbers } = input;
  const assessment = required(brief.assessment, "the assessment");
  const known = [...assessment.facts, ...findings.map((finding) => factFrom(finding.claim, finding))];
  const sourced = known.filter(({ basis }) => basis === "sourced");
  const figures = figuresFor(input);
  const placed = unlinkedProse().refine(
    (text) => markersIn(text).every((name) => Object.hasOwn(figures, name)),
    "must hold only the markers that are shown",
  );
  const diagnosis = brief.evidence?.diagnosis;
  const optional = z.string().trim();
  return question({
    instructions: INSTRUCTIONS,
    briefing: briefing({ ...brief, evidence: undefined }),
    material: materialOf(input, sourced),
    schema: z.object({
      critique: prose(),
      workings: z.array(z.string().max(500)),
      asGivenReason: placed,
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
    flaws: ({ workings }) => workings.filter(isMiscalculated).map((working) => `${working} does not add up.`),
    resolve(reply) {
      const sources: Citation[] = [];
      const fill = (text: string): string => renumbered(fillMarkers(text, figures), sourced, sources);
      const markers = markersIn(reply.advice.join(" "));
      const lines = reply.advice.flatMap((text) => text.split(/\n+/));
      return {
        verdict: {
          asGiven: best ? verdictAsGiven(assessment.verdict, reply.best, numbers) : reply.best,
          asGivenReason: partOf(fill(reply.asGivenReason)).text,
          best: reply.best,
          bestReason: fill(reply.bestReason),
        },
        memo: {
          advice: lines.map((line) => partOf(fill(line))),
          sources,
          wrongSums: reply.workings.filter(isMiscalculated),
          givesTest: markers.includes("pass") && markers.includes("stop"),
          keepsIntent: pivot ? fill(reply.keepsIntent) : "",
          onDiagnosis: diagnosis ? fill(reply.onDiagnosis) : "",
          otherDirections: reply.otherDirections.slice(0, 2).map(fill),
        },
      };
    },
  });
};
