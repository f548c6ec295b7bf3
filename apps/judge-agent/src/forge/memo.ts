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
  versionText,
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

const INSTRUCTIONS = `You write a one-page memo to a founder, as their frank and seasoned adviser. Their idea has been assessed, a best version has been found, and code has done its sums. Code lays the memo out in this order: your two verdicts, the best version's text, why it is better, the numbers, rivals and risks, the next steps, and other directions. You write the parts below.

The founder has read nothing else, and will decide on this page. It must be plainly worth more than the adviser's first answer, which you are shown: keep each of its good moves that still applies, put right what it got wrong, and add what it missed. You have more material than room, so choose what would change their decision, and say nothing twice. Say "you", in short, plain, whole sentences. Never mention how the advice was made, or speak of variants, debates or assessments.

The verdict on the idea as given is settled. Yours is on the best version:
${VERDICTS}
Go by its sums, which are estimates of what it comes to if the test passes.

Code places every figure of the best version's sums. In "bestReason" and "assumptions", write its marker, such as {price}, and no digits but those that you are shown in the best version, the reasons or the founder's own words. A marker brings its own currency sign.

${KNOWLEDGE_RULE}

${LANGUAGE_RULE}

The parts that you are shown had different writers, and you answer for the whole. Where they clash, or the plan outruns the founder's cash or misses a buying season, mend that in your words or say it plainly.

Reply with one JSON object. The page is full at these counts of words, and code cuts what runs over, so stay under each:
- "doubts" (150), which the founder does not see. As a sceptical expert in this trade, say what in this version, its sums and its test is wrong, unproven or missing, what the founder's own figures show that nobody has noticed, and which good moves of the first answer have been lost. Let the memo meet each.
- "asGivenReason" (50): why the idea as given gets its verdict. What really decides it, and the sum that shows it. Code has stated the verdict. If the problem is real although the design is wrong, open with that.
- "bestReason" (45): the route from here to what this founder wants, in arithmetic that they can check, with every lever in it, and where that many customers come from. If they want more than the sums show, name what could get them there, and call a long shot one. Its text follows, so do not describe it.
- "best": that verdict.
- "changed" (18): why this escapes what was wrong, with the buyer's own payback if there is one.
- "keepsIntent" (15): after a pivot, the best version that keeps their user and mechanism, and what it could come to. Otherwise empty.
- "onDiagnosis" (20): if a diagnosis is shown, how its conclusion fits your verdicts, or why they differ. Otherwise empty.
- "assumptions" (30): what the sums assume, in this business's own terms, so that the founder can redo them on a napkin. Use the markers of price, costPerSale, costToWin, fixedCosts and, unless it is a single sale, yearsKept. Make plain how often a customer pays, and if the fixed costs hold the founder's pay, call them what it must cover, and give the pay and the running costs apart. Code adds the results and the number of customers. Empty if there are no sums.
- "facts" (two, of 18 each): first who tried the founder's idea or does it now, then who stands in the best version's way, or the law that does. Name several where you can, and say what follows. Each has "text", and "source", the number of the sourced fact that bears it out, or else 0. Where sourced facts name rivals, prefer those.
- "risks" (two, of 18 each): what could still kill the best version, and what to do about it. Make one the trap that only an insider would see, such as a contract, a liability, a buying season or the founder's cash running out.
- "firstCheck" (26): the check of a day or two, on real records or behaviour, and the answer that would end it or redirect it.
- "test" (45): the test that you are shown, as things to do: whom to ask and where to find them, what to offer, any permission or cover to get first, and what to deliver by hand. Add the trial of any other lever that the route needs, such as a price rise, on other customers. Code adds its counts, days and cost.
- "afterwards" (45): what must be measured before they build in earnest, each with its pass mark: that it works, that buyers stay, and the hours that it takes. Then a checkpoint dated by their money or patience, and what to do after a fail. Do not point to the other directions, which may be cut.
- "otherDirections" (two, of 14 each): each with when it would be the better choice. If the best version is a pivot, the first is a nearly free trial of the founder's own idea, with the result that would revive it. Take the rest from those that were tried, if any are shown.`;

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
function placing({ brief, best, numbers }: Input, figures: object): (text: string, context: z.RefinementCtx) => void {
  const reasons = Object.values(numbers?.inputs ?? {}).map(({ reason }) => reason);
  const given = [brief.seed, brief.founder, ...brief.constraints, best && versionText(best), ...reasons].join("\n");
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
      data(
        "its test",
        Object.entries(test)
          .map(([part, value]) => `${part}: ${value}`)
          .join("\n"),
      ),
    ],
    schema: z.object({
      doubts: prose(),
      asGivenReason: prose(),
      bestReason: prose().superRefine(placing(input, figures)),
      best: oneOf(IdeaVerdict.options.filter((verdict) => verdict !== "build" || !losesMoney(numbers))),
      changed: optional,
      keepsIntent: optional,
      onDiagnosis: diagnosis ? prose() : optional,
      assumptions: optional.superRefine(placing(input, figures)),
      facts: z.array(z.object({ text: unlinkedProse(), source: sourced.length > 0 ? pointer(sourced, 0) : z.int() })),
      risks: z.array(prose()).min(1),
      firstCheck: prose(),
      test: prose(),
      afterwards: prose(),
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
        changed: fill(reply.changed),
        keepsIntent: pivot ? fill(reply.keepsIntent) : "",
        onDiagnosis: diagnosis ? fill(reply.onDiagnosis) : "",
        assumptions: numbers ? fill(reply.assumptions) : "",
        facts: reply.facts.slice(0, 2).map(toFact),
        risks: reply.risks.slice(0, 2).map(fill),
        firstCheck: fill(reply.firstCheck),
        test: fill(reply.test),
        afterwards: fill(reply.afterwards),
        otherDirections: reply.otherDirections.slice(0, 2).map(fill),
      },
    }),
  });
};
