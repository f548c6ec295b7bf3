import { data } from "@ideasmith/prompts";
import { InputName, type Numbers } from "@ideasmith/protocol";
import { formatFigure, formatFigures, profitAtEnds, type TaskInput } from "@ideasmith/rubrics";

/** What code puts in place of each marker. */
type Figures = Partial<Record<string, string | number>>;

export function figuresFor({ numbers, locale, test }: TaskInput<"memo">): Figures {
  const { planned, pass, stop } = test;
  return { ...(numbers && formatFigures(numbers, locale)), planned, pass, stop };
}

function inputLine(numbers: Numbers, name: InputName, locale?: string): string {
  const input = numbers.inputs[name];
  const profits = profitAtEnds(numbers.inputs, name);
  const value = (end: "low" | "likely" | "high"): string => formatFigure(numbers, name, input[end], { locale });
  const at = (end: "low" | "high"): string =>
    `${formatFigure(numbers, "profitPerYear", profits[end], { locale })} at ${value(end)}`;
  return `{${name}} = ${value("likely")} (${input.origin}). ${input.reason} The profit is ${at("low")}, and ${at("high")}.`;
}

export function sumsData({ numbers, locale }: TaskInput<"memo">): string {
  if (!numbers) return data("its sums", "None: it is not a business.");
  const results = Object.entries(formatFigures(numbers, locale)).filter(([name]) => !(name in numbers.inputs));
  const lines = [
    ...InputName.options.map((name) => inputLine(numbers, name, locale)),
    ...results.map(([name, figure]) => `{${name}} = ${figure}`),
    `The margin and the net are for one customer. customersNeeded covers the fixed costs, and the profit is beyond them. The deciding input is ${numbers.decidingInput ?? "none"}, and breakEven is its value at which the profit is 0.`,
  ];
  return data("its sums", lines.join("\n"));
}
