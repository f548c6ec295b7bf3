import { expect, test } from "vitest";
import { evaluate, isMiscalculated } from "./arithmetic.ts";

test.each([
  ["2 + 3 * 4", 14],
  ["(2 + 3) * 4", 20],
  ["10 - 4 - 3", 3],
  ["24 / 4 / 2", 3],
  ["10 * 2 ^ 3", 80],
  ["-.5 * -8", 4],
  ...["", "1 / 0", "(1 + 2", "1 2", "1,000", "2 ** 3", "process.exit()"].map((text) => [text, Number.NaN]),
])("%s is %d", (expression, value) => expect(evaluate(expression)).toBe(value));

test.each([
  ["12 * 2000 - 5000 = 19000", false],
  ["70000 / 950 = 74", false],
  ["10 / 4 = 3", false],
  ["12 * 2000 = 2400", true],
  ["1 / 3 = 0.9", true],
  ["profit = 12 * 2000 = 2400", true],
  ["many = many", false],
])("%s is wrong: %s", (working, isWrong) => expect(isMiscalculated(working)).toBe(isWrong));
