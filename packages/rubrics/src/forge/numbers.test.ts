import { InputName, Numbers } from "@ideasmith/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { formatFigures } from "./figures.ts";
import { workOutNumbers } from "./numbers.ts";
import { applyFigures, parseFigures } from "./own-figures.ts";

const USUAL = {
  price: 50,
  salesPerYear: 12,
  costPerSale: 10,
  costToWin: 300,
  yearsKept: 3,
  fixedCosts: 60_000,
  reachable: 200,
};

function sumsOf(values, origin = "guess") {
  const inputs = Object.entries({ ...USUAL, ...values }).map(([name, value]) => {
    const [low, likely = low, high = low] = [value].flat();
    return [name, { low, likely, high, origin, reason: "" }];
  });
  return workOutNumbers({ currency: "USD", inputs: Object.fromEntries(inputs) });
}

const profitOf = (at) =>
  ((at.price - at.costPerSale) * at.salesPerYear - at.costToWin / at.yearsKept) * at.reachable - at.fixedCosts;
const likelyOf = (ranges) => Object.fromEntries(Object.entries(ranges).map(([name, [, likely]]) => [name, likely]));

const rangesOf = (amount) =>
  fc.record(
    Object.fromEntries(
      InputName.options.map((name) => [
        name,
        fc
          .array(name === "yearsKept" ? amount.filter(Boolean) : amount, { minLength: 3, maxLength: 3 })
          .map((three) => three.toSorted((a, b) => a - b)),
      ]),
    ),
  );
const ordinary = rangesOf(fc.integer({ min: 0, max: 4_000 }).map((quarters) => quarters / 4));
const extreme = rangesOf(fc.constantFrom(0, 1e-9, 0.1, 0.3, 1, 7, 1e15));

test("the sums of a worked example", () => {
  expect(sumsOf({ costToWin: [200, 300, 900], price: [48, 50, 52] })).toMatchObject({
    marginPerYear: 480,
    paybackMonths: 7.5,
    netPerYear: 380,
    customersNeeded: 158,
    profitPerYear: 16_000,
    decidingInput: "costToWin",
    breakEven: 540,
  });
});

test("the customers needed cover the fixed costs, and one fewer does not", () => {
  fc.assert(
    fc.property(ordinary, (ranges) => {
      const at = likelyOf(ranges);
      const { customersNeeded, netPerYear, paybackMonths } = sumsOf(ranges);
      expect(paybackMonths === null).toBe((at.price - at.costPerSale) * at.salesPerYear <= 0);
      expect(customersNeeded === null).toBe(netPerYear <= 0);
      if (customersNeeded === null) return;
      expect(profitOf({ ...at, reachable: customersNeeded })).toBeGreaterThan(-1e-6);
      expect(profitOf({ ...at, reachable: customersNeeded - 1 })).toBeLessThan(0);
    }),
  );
});

test("no input moves the profit more than the deciding one, and at its break-even value the profit is 0", () => {
  fc.assert(
    fc.property(ordinary, (ranges) => {
      const at = likelyOf(ranges);
      const swing = (name) =>
        Math.abs(profitOf({ ...at, [name]: ranges[name][2] }) - profitOf({ ...at, [name]: ranges[name][0] }));
      const { decidingInput: name, breakEven } = sumsOf(ranges);
      expect(name ? swing(name) : 0).toBeCloseTo(Math.max(...InputName.options.map(swing)), 3);
      if (breakEven !== null) expect(profitOf({ ...at, [name]: breakEven })).toBeCloseTo(0, 3);
      else if (name)
        expect(
          profitOf({ ...at, [name]: ranges[name][0] }) * profitOf({ ...at, [name]: ranges[name][2] }),
        ).toBeGreaterThanOrEqual(0);
    }),
    { numRuns: 500 },
  );
});

test("no valid inputs give NaN, Infinity or a negative zero", () => {
  fc.assert(
    fc.property(extreme, (ranges) => {
      const numbers = sumsOf(ranges);
      expect(Numbers.parse(JSON.parse(JSON.stringify(numbers)))).toEqual(numbers);
      expect(Object.values(formatFigures(numbers)).join(" ")).not.toMatch(/NaN|∞|-\$0(?![.\d])/);
    }),
    { numRuns: 300 },
  );
});

test("a tie goes to the first input, and where nothing moves none decides", () => {
  expect(sumsOf({ price: [45, 50, 55], costPerSale: [5, 10, 15] }).decidingInput).toBe("price");
  expect(sumsOf({})).toMatchObject({ decidingInput: null, breakEven: null });
});

test("binary fractions neither add a customer nor make a margin", () => {
  expect(sumsOf({ price: 0.3, costPerSale: 0.2, salesPerYear: 1, costToWin: 0, fixedCosts: 1 }).customersNeeded).toBe(
    10,
  );
  expect(sumsOf({ price: 0.1 + 0.2, costPerSale: 0.3, costToWin: 0 })).toMatchObject({
    paybackMonths: null,
    customersNeeded: null,
  });
});

test("a guess is shown to two significant figures, and a founder's figure as it was given", () => {
  expect(formatFigures(sumsOf({ fixedCosts: 61_234 })).fixedCosts).toBe("$61,000");
  expect(formatFigures(sumsOf({ fixedCosts: 61_234 }, "founder")).fixedCosts).toBe("$61,234");
});

test.each([
  [{ prise: 3 }, 'there is no input "prise"'],
  [{ price: -1 }, "price must not be negative"],
  [{ price: "cheap" }, "price must be a number"],
  [{ price: { low: 9, likely: 5, high: 1 } }, "price has its low value above its high one"],
  [{ yearsKept: 0 }, "yearsKept must be above 0"],
])("the figures %j are refused by name", (given, reason) => {
  expect(() => parseFigures(given)).toThrow(reason);
});

test("it takes all seven figures to give numbers to an idea that has none", () => {
  const { reachable: _, ...six } = USUAL;
  expect(applyFigures(null, parseFigures(six))).toBeNull();
  expect(workOutNumbers(applyFigures(null, parseFigures(USUAL))).customersNeeded).toBe(158);
});
