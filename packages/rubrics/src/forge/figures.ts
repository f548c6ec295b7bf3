import { InputName, type NumberInput, type Numbers } from "@ideasmith/protocol";

const RESULTS = ["marginPerYear", "netPerYear", "profitPerYear", "paybackMonths", "customersNeeded"] as const;

export type FigureName = InputName | (typeof RESULTS)[number] | "revenuePerYear";

const COUNTS: FigureName[] = ["salesPerYear", "yearsKept", "reachable", "paybackMonths", "customersNeeded"];

export const isGuess = ({ origin }: NumberInput): boolean => origin === "guess" || origin === "recalled";

/** A guess, and any result that rests on one, has two significant figures. A price is a choice, and must match the text.
 * The customers needed are exact too, since rounding could put them on the wrong side of those within reach. */
export function formatFigure(
  { inputs, currency }: Pick<Numbers, "inputs" | "currency">,
  name: FigureName,
  value: number,
  { locale = "en", isResult = !(name in inputs) } = {},
): string {
  const isRough = isResult
    ? name !== "customersNeeded" && Object.values(inputs).some(isGuess)
    : name !== "price" && isGuess(inputs[name as InputName]);
  const money = currency && !COUNTS.includes(name) ? ({ style: "currency", currency } as const) : {};
  const isSmall = Math.abs(value) < 0.1;
  const shown = isRough || (isResult && isSmall) ? Number(value.toPrecision(2)) : value;
  const places = isResult && !isSmall ? 2 : 10;
  const least = money.style && !Number.isInteger(shown) ? 2 : 0;
  return shown.toLocaleString(locale, { ...money, minimumFractionDigits: least, maximumFractionDigits: places });
}

/** Every figure that has a value, as the memo shows it. */
export function formatFigures(numbers: Numbers, locale?: string): Partial<Record<FigureName | "breakEven", string>> {
  const { inputs, decidingInput, breakEven } = numbers;
  const values = [
    ...InputName.options.map((name) => [name, inputs[name].likely] as const),
    ...RESULTS.map((name) => [name, numbers[name]] as const),
    ["revenuePerYear", inputs.price.likely * inputs.salesPerYear.likely * inputs.reachable.likely] as const,
  ];
  const figures = values.flatMap(([name, value]) =>
    value === null ? [] : [[name, formatFigure(numbers, name, value, { locale })]],
  );
  if (decidingInput && breakEven !== null)
    figures.push(["breakEven", formatFigure(numbers, decidingInput, breakEven, { locale, isResult: true })]);
  return Object.fromEntries(figures);
}
