import {
  briefing,
  LANGUAGE_RULE,
  numbered,
  oneOf,
  prose,
  type QuestionFor,
  question,
  versionData,
} from "@ideasmith/prompts";
import { Amount, type Brief, InputName, type NumberInput } from "@ideasmith/protocol";
import { holdsFigure, recordFor } from "@ideasmith/rubrics";
import { z } from "zod";
import { IntentReply } from "./intent.ts";

const INSTRUCTIONS = `A founder is about to be advised to consider one version of their idea. You give the inputs for its sums, and design the test that they start this week. Code does the sums.

The sums say what it is worth if its test passes. So estimate a well-run business of this kind once it is established, some three years in, from what such businesses really achieve, and let the low and the high values carry your doubt. Use round figures, and the version's own wherever they are plausible, so that the founder meets one set. The founder's own figures outrank any guess. Take the version's price as the likely one. A customer is whoever pays, and all inputs must describe the same customer. If the version is the founder's present business, grown, work out the whole of it. If it is an addition to that business, work out only the addition.
- price: what a customer pays each time. For a middleman, only its cut. For a feature, only the added revenue.
- salesPerYear: how often one customer pays in a year. 12 for a monthly fee. 1 for a single sale, such as a course, even if a few buy again.
- costPerSale: what each such payment costs to deliver, with any hours that it takes at a wage, once the work is routine.
- costToWin: the money spent to win one customer, on advertising, commission, travel or hired selling.
- yearsKept: how long one stays. Above 0, and 1 for a single sale.
- fixedCosts: for a year: the running costs and staff that it takes to serve the likely number of customers, plus any income that the founder has said they need from it, with the costs of employing them. If they named no income, add none, so that the profit is their pay. A goal for revenue or growth is no cost. Its reason gives each part as a round figure.
- reachable: the paying customers that the named channel can hold at once, in a steady year, or for a single sale the buyers in that year. Its reason works this out from the channel, such as partners times sales from each.

Your test must settle more than the adviser's, and take no more time or money. It is of the belief most likely to sink this version, through the channel that it would really use. Someone must pay the real price, or sign for it where such buyers pay slowly, before the product is built. Then it is delivered by hand, so that the test also shows whether it works, what it costs in hours, and whether they come back. It must fit this founder's time, cash and contacts, and the pace at which these buyers decide. Set its pass at the rate that your sums need, at three or more, and make sure that a good idea would pass: not the wrong season, more buyers to ask than the channel can reach in the time, or several hard things that must all land at once.

${LANGUAGE_RULE} Say "you" to the founder.

Reply with one JSON object:
- "intent": for each of "user", "problem", "mechanism" and "price", "kept" or "changed", comparing the version with the intent. Narrowing a part, adding to it, or filling in one that was left open, keeps it.
- "kind": "business", or "other" if it is not meant to bring in money. Then give 0 for every value.
- "currency": the ISO 4217 code, such as "EUR".
- "inputs": for each, a "reason" in one short sentence; its "low", "likely" and "high" value; and its "origin": "founder" if they gave this very figure, "evidence" if a research finding does, "recalled" if you know it of such businesses, and otherwise "guess".
- "doubts", which the founder does not see: in about 60 words, what the adviser's test gets right, and what it would leave unsettled or get wrong.
- "riskiestAssumption": that belief, in one sentence.
- "firstCheck": a look at real records or behaviour, in a day or two, that could end or redirect the idea before the test, and which answer would. About 30 words.
- "test": "what" to offer and how, in about 35 words; "withWhom", and where to find them, in about 12; "counts", the act that is counted, as a plural noun phrase of a few words, such as "paid $200 deposits"; "planned", how many are asked; "pass", the count at or above which to go on; "stop", the lower count at or below which to give up; "days"; and its "cost", as an amount of money alone.`;

const Input = z.object({
  reason: z.string().trim(),
  low: Amount,
  likely: Amount,
  high: Amount,
  origin: oneOf(["guess", "recalled", "evidence", "founder"]),
});

const Test = z
  .object({
    what: prose(),
    withWhom: prose(),
    counts: prose(),
    planned: z.int().min(1),
    pass: z.int().min(1),
    stop: z.int().min(0),
    days: z.int().min(1).max(365),
    cost: prose(),
  })
  .refine(({ pass, planned }) => pass <= planned, '"pass" must not be above "planned"');

const Reply = z
  .object({
    intent: IntentReply,
    kind: oneOf(["business", "other"]),
    currency: z.string().trim(),
    inputs: z.object(recordFor(InputName.options, () => Input)),
    doubts: prose(),
    riskiestAssumption: prose(),
    firstCheck: prose(),
    test: Test,
  })
  .refine(
    ({ kind, inputs: { yearsKept } }) =>
      kind === "other" || Math.min(yearsKept.low, yearsKept.likely, yearsKept.high) > 0,
    "Every value of yearsKept must be above 0.",
  );

/** A range is put in order around its likely value. An origin stands only where its text holds that figure. */
function checkInput(brief: Brief, { reason, low, likely, high, origin }: z.infer<typeof Input>): NumberInput {
  const sources: Partial<Record<NumberInput["origin"], (string | undefined)[]>> = {
    founder: [brief.seed, brief.founder, ...brief.constraints],
    evidence: brief.evidence?.findings ?? [],
  };
  const isBorneOut = sources[origin]?.some((text = "") => holdsFigure(text, likely)) ?? true;
  const range = { low: Math.min(low, likely, high), likely, high: Math.max(low, likely, high) };
  return { ...range, origin: isBorneOut ? origin : "guess", reason };
}

export const numbersAndTestQuestion: QuestionFor<"numbers-and-test"> = ({ brief, best, openRisks }) =>
  question({
    instructions: INSTRUCTIONS,
    briefing: briefing(brief),
    material: [...versionData("the version to work out", best), numbered("its open risks", openRisks)],
    schema: Reply,
    resolve: ({ intent, kind, currency, inputs, riskiestAssumption, firstCheck, test }) => ({
      intent,
      basis:
        kind === "other"
          ? null
          : {
              currency: /^[a-z]{3}$/i.test(currency) ? currency.toUpperCase() : null,
              inputs: recordFor(InputName.options, (name) => checkInput(brief, inputs[name])),
            },
      riskiestAssumption,
      test: { firstCheck, ...test, stop: Math.min(test.stop, test.pass - 1) },
    }),
  });
