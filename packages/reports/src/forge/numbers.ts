import { InputName, type Numbers, type Range, type Translation } from "@ideasmith/protocol";
import {
  formatFigure,
  formatFigures,
  isGuess,
  type PhraseKey,
  profitAtEnds,
  recordFor,
  speaking,
} from "@ideasmith/rubrics";
import { type Block, labelledList, paragraph, table, warning } from "../blocks.ts";

function breakEvenKey({ customersNeeded, marginPerYear, inputs }: Numbers): PhraseKey {
  if (customersNeeded !== null) return "needed";
  if (inputs.salesPerYear.likely === 0) return "noSales";
  return marginPerYear > 0 ? "neverRepaid" : "noMargin";
}

/** What the sums come to, and then which input decides them. */
export function resultSentences(numbers: Numbers, translation?: Translation): [outcome: string, deciding: string] {
  const { inputs, profitPerYear, decidingInput: name, breakEven } = numbers;
  const [say, locale] = [speaking(translation), translation?.locale];
  const figures = formatFigures(numbers, locale);
  const money = (profit: number): string => formatFigure(numbers, "profitPerYear", profit, { locale });
  const amount = money(Math.abs(profitPerYear));
  const outcome = [
    say(breakEvenKey(numbers), figures),
    say(profitPerYear < 0 ? "loss" : "profit", { ...figures, amount }),
  ];
  if (!name) return [outcome.join(" "), ""];
  const at = (end: keyof Range): string => formatFigure(numbers, name, inputs[name][end], { locale });
  const profits = profitAtEnds(inputs, name);
  const [atLow, atHigh] = [money(profits.low), money(profits.high)];
  const deciding = say("deciding", { input: say(name), low: at("low"), high: at("high"), atLow, atHigh });
  // The customers needed are that input's break-even value, and have been given.
  if (name === "reachable") return [outcome.join(" "), deciding];
  return [outcome.join(" "), `${deciding} ${say(breakEven === null ? "noBreakEven" : "breakEven", figures)}`];
}

export function guessesText({ inputs }: Numbers, translation?: Translation): string {
  const say = speaking(translation);
  const known = InputName.options.filter((name) => !isGuess(inputs[name]));
  if (known.length === InputName.options.length) return "";
  return known.length === 0
    ? say("allGuesses")
    : say("someGuesses", { inputs: known.map((name) => say(name)).join(", ") });
}

export const ORIGINS = {
  guess: "a guess",
  recalled: "recalled",
  evidence: "from a source",
  founder: "yours",
  measured: "measured",
};

function paybackText(numbers: Numbers): string[] {
  const { paybackMonths, marginPerYear } = formatFigures(numbers);
  if (paybackMonths === undefined) return [];
  return [
    `A customer's margin is ${marginPerYear} a year. Months to repay the cost of winning them: ${paybackMonths}.`,
  ];
}

export const outcomeOfSums = (numbers: Numbers): Block[] =>
  [...paybackText(numbers), ...resultSentences(numbers)].filter(Boolean).map(paragraph);

/** Every input under the name by which it is set. */
export function inputsTable(numbers: Numbers): Block {
  const say = speaking(undefined);
  const rows = InputName.options.map((name) => {
    const input = numbers.inputs[name];
    const values = [input.low, input.likely, input.high].map((value) => formatFigure(numbers, name, value));
    return [name, say(name), ...values, ORIGINS[input.origin]];
  });
  return table(["Input", "Meaning", "Low", "Likely", "High", "Origin"], rows);
}

export const numbersBlocks = (numbers: Numbers): Block[] => [
  ...outcomeOfSums(numbers),
  inputsTable(numbers),
  labelledList(recordFor(InputName.options, (name) => numbers.inputs[name].reason)),
];

export const outdatedMemo = (runId: string | undefined): Block =>
  warning(`The figures in the memo of run ${runId} are out of date, and its verdict may be too.`);
