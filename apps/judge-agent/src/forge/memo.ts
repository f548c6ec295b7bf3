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
  pointer,
  prose,
  type QuestionFor,
  question,
  unlinkedProse,
  VERDICTS,
  versionData,
} from "@ideasmith/prompts";
import { type Fact, IdeaVerdict, InputName } from "@ideasmith/protocol";
import {
  fillMarkers,
  formatFigures,
  losesMoney,
  markersIn,
  required,
  type TaskInput,
  unsourced,
} from "@ideasmith/rubrics";
import { z } from "zod";

const INSTRUCTIONS = `You write a one-page memo to a founder, as their frank and seasoned adviser. Their idea has been assessed, a best version has been found, and code has done its sums. Code lays the memo out in this order: your two verdicts, the best version's text, what changed, the numbers, rivals and risks, the test, and other directions. You write the parts below.

The founder has read nothing else, and will decide on this page. Say "you". Use full, plain sentences, each of which tells them something specific, and say nothing twice. Never mention how the advice was made, or speak of variants, debates or assessments.

The verdict on the idea as given is settled. Yours is on the best version:
${VERDICTS}
Go by its sums, and remember that they are estimates. If it is no better than the idea as given, say so.

Code places every figure of the best version's sums. In "bestReason" and "assumptions", write its marker, such as {price}, and no digits of your own. A marker brings its own currency sign.

${KNOWLEDGE_RULE}

${LANGUAGE_RULE}

Reply with one JSON object:
- "asGivenReason": why the idea as given gets its verdict, with the sum or the precedent that decides it. About 55 words.
- "bestReason": what the best version is, in a phrase, and why it gets its verdict. About 35 words.
- "best": that verdict.
- "changed": what differs from the founder's idea, and why that matters. About 25 words. Empty if nothing does.
- "keepsIntent": after a pivot, the best version that keeps their user and mechanism, and what it could come to. About 25 words. Otherwise empty.
- "onDiagnosis": if a diagnosis is shown, one sentence on how its conclusion fits your verdicts, or why they differ. Otherwise empty.
- "assumptions": what the sums assume, told in this business's own terms, with the markers of all seven inputs, and what the fixed costs include. Code adds the results. About 50 words. Empty if there are no sums.
- "facts": the two or three rivals, precedents or laws that matter most now, the weightiest first, and at least one for the best version. Each has "text", about 20 words on what it means for the founder, and "source", the number of the sourced fact that bears it out, or else 0. Where sourced facts name rivals, prefer those.
- "risks": the one or two things that could still kill the best version, and what to do about each. About 25 words each.
- "otherDirections": two other directions, each in about 20 words, with why it ranks lower. Take them from those that were tried, if any are shown.`;

type Input = TaskInput<"memo">;

function numbersData({ numbers }: Input, figures: Partial<Record<string, string>>): string {
  if (!numbers) return data("its sums", "None: it is not a business.");
  const inputs = InputName.options.map((name) => {
    const { low, high, origin, reason } = numbers.inputs[name];
    return `{${name}} = ${figures[name]} (${low} to ${high}; ${origin}) ${reason}`;
  });
  const results = Object.keys(figures).filter((name) => !(name in numbers.inputs));
  const lines = [
    ...inputs,
    ...results.map((name) => `{${name}} = ${figures[name]}`),
    `The margin and the net are for one customer. The profit is beyond the fixed costs. The deciding input is ${numbers.decidingInput ?? "none"}, and breakEven is its value at which the profit is 0.`,
  ];
  return data("its sums", lines.join("\n"));
}

/** Prose about the sums holds no figure but those that code places, and those that it was given in words. */
function placing({ brief, best }: Input, figures: object): (text: string, context: z.RefinementCtx) => void {
  const given = [brief.seed, brief.founder, ...brief.constraints, best?.text].join("\n");
  return (text, context) => {
    const stray = [...unsourced(text, given), ...markersIn(text).filter((name) => !Object.hasOwn(figures, name))];
    if (stray.length > 0) context.addIssue(`must give figures only by the markers shown, so not: ${stray.join(", ")}`);
  };
}

export const memoQuestion: QuestionFor<"memo"> = (input) => {
  const { brief, findings, locale, best, pivot, openRisks, numbers, test, others } = input;
  const assessment = required(brief.assessment, "the assessment");
  const figures = numbers ? formatFigures(numbers, locale) : {};
  const fill = (text: string): string => fillMarkers(text, figures);
  const known = [...assessment.facts, ...findings.map((finding) => factFrom(finding.claim, finding))];
  const sourced = known.filter(({ basis }) => basis === "sourced");
  const toFact = ({ text, source: n }: { text: string; source: number }): Fact => {
    const { basis = "recalled", source } = sourced[n - 1] ?? {};
    return { text: fill(text), basis, source };
  };
  const diagnosis = brief.evidence?.diagnosis;
  const optional = z.string().trim();
  return question({
    instructions: INSTRUCTIONS,
    briefing: briefing({ ...brief, evidence: undefined }),
    material: [
      ...(diagnosis ? [data("a diagnosis from research", diagnosis)] : []),
      ...(sourced.length > 0 ? [numbered("sourced facts", sourced.map(factText))] : []),
      ...others.map((other) => data("a direction that was tried", directionText(other))),
      ...(best
        ? [...versionData("the best version", best), pivot ? "It is a pivot." : "It is no pivot."]
        : ["No version beat the founder's own. So it is the best version, and your verdict stands for both."]),
      numbered("its open risks", openRisks),
      numbersData(input, figures),
      data("its test", [test.firstCheck, test.what, test.withWhom].join("\n")),
    ],
    schema: z.object({
      asGivenReason: prose(),
      bestReason: prose().superRefine(placing(input, figures)),
      best: oneOf(IdeaVerdict.options.filter((verdict) => verdict !== "build" || !losesMoney(numbers))),
      changed: optional,
      keepsIntent: optional,
      onDiagnosis: diagnosis ? prose() : optional,
      assumptions: optional.superRefine(placing(input, figures)),
      facts: z.array(z.object({ text: unlinkedProse(), source: sourced.length > 0 ? pointer(sourced, 0) : z.int() })),
      risks: z.array(prose()).min(1),
      otherDirections: z.array(prose()),
    }),
    resolve: (reply) => ({
      verdict: {
        asGiven: best ? assessment.verdict : reply.best,
        asGivenReason: fill(reply.asGivenReason),
        best: reply.best,
        bestReason: fill(reply.bestReason),
      },
      memo: {
        changed: best ? fill(reply.changed) : "",
        keepsIntent: pivot ? fill(reply.keepsIntent) : "",
        onDiagnosis: diagnosis ? fill(reply.onDiagnosis) : "",
        assumptions: numbers ? fill(reply.assumptions) : "",
        inputsShown: InputName.options.filter((name) => markersIn(reply.assumptions).includes(name)),
        facts: reply.facts.slice(0, 3).map(toFact),
        risks: reply.risks.slice(0, 2).map(fill),
        otherDirections: reply.otherDirections.slice(0, 2).map(fill),
      },
    }),
  });
};
