import { expect, test } from "vitest";
import { verdictAsGiven } from "./idea-verdict.ts";

test.each([
  ["drop", "test", 1, "drop"],
  ["build", "test", 1, "build"],
  ["build", "test", -1, "test"],
  ["test", "small", 1, "small"],
  ["small", "drop", -1, "drop"],
])("assessed as %s, with a best version at %s and a profit of %d, it gets %s", (assessed, best, profit, verdict) => {
  expect(verdictAsGiven(assessed, best, { profitPerYear: profit })).toBe(verdict);
});
