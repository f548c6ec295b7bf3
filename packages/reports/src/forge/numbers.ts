import { InputName, type Numbers, type Range, type Translation } from "@ideasmith/protocol";
import {
  formatFigure,
  formatFigures,
  isGuess,
  PHRASES,
  type PhraseKey,
  profitAtEnds,
  recordFor,
  speaking,
} from "@ideasmith/rubrics";
import { type Block, capitalised, labelledList, list, paragraph, table, warning } from "../blocks.ts";

function breakEvenKey({ customersNeeded, marginPerYear, inputs }: Numbers): PhraseKey {
  if (customersNeeded !== null) return "needed";
  if (inputs.salesPerYear.likely === 0) return "noSales";
  return marginPerYear > 0 ? "neverRepaid" : "noMargin";
}

/** What the sums come to, and then which input decides them. */
export function resultSentences(numbers: Numbers, translation?: Translation): [outcome: string, deciding: string] {
  const { inputs, profitPerYear, decidingInput: name, breakEven, customersNeeded } = numbers;
  const [say, locale] = [speaking(translation), translation?.locale];
  const figures = formatFigures(numbers, locale);
  // In words, since a line can break after a minus sign.
  const result = (profit: number): string =>
    say(profit < 0 ? "loss" : "profit", {
      amount: formatFigure(numbers, "profitPerYear", Math.abs(profit), { locale }),
    });
  const outcome = `${say(breakEvenKey(numbers), figures)} ${say("likely", { ...figures, result: result(profitPerYear) })}`;
  if (!name || (name === "reachable" && customersNeeded === null)) return [outcome, ""];
  const at = (end: keyof Range): string => formatFigure(numbers, name, inputs[name][end], { locale });
  const profits = profitAtEnds(inputs, name);
  const deciding = [
    say("deciding", { input: say(name) }),
    say("atEnds", { low: at("low"), high: at("high"), atLow: result(profits.low), atHigh: result(profits.high) }),
    // The customers needed are the break-even value of those within reach, and have been given.
    ...(name === "reachable" ? [] : [say(breakEven === null ? "noBreakEven" : "breakEven", figures)]),
  ];
  return [outcome, deciding.join(" ")];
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

const valuesOf = (numbers: Numbers, name: InputName): string[] =>
  (["low", "likely", "high"] as const).map((end) => formatFigure(numbers, name, numbers.inputs[name][end]));

/** For a narrow column. */
export const inputsList = (numbers: Numbers): Block =>
  list(
    InputName.options.map((name) => {
      const [low, likely, high] = valuesOf(numbers, name);
      const range = low === high ? "" : `, from ${low} to ${high}`;
      const text = `${likely}${range} (${ORIGINS[numbers.inputs[name].origin]})`;
      return { label: capitalised(PHRASES[name]), text };
    }),
  );

/** Every input under the name by which it is set. */
function inputsTable(numbers: Numbers): Block {
  const rows = InputName.options.map((name) => [
    name,
    PHRASES[name],
    ...valuesOf(numbers, name),
    ORIGINS[numbers.inputs[name].origin],
  ]);
  return table(["Input", "Meaning", "Low", "Likely", "High", "Origin"], rows);
}

export const numbersBlocks = (numbers: Numbers): Block[] => [
  ...outcomeOfSums(numbers),
  inputsTable(numbers),
  labelledList(recordFor(InputName.options, (name) => numbers.inputs[name].reason)),
];

export const outdatedMemo = (runId: string | undefined): Block =>
  warning(`The figures in the memo of run ${runId} are out of date, and its verdict may be too.`);
