import { Criterion } from "@ideasmith/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { panelVerdict, readingOrders, verdictOf } from "./verdict.ts";

const side = (scores, tag) => ({
  grounds: tag,
  scores: Object.fromEntries(Criterion.options.map((criterion, index) => [criterion, scores[index]])),
  quotes: { top: tag, bottom: tag },
  objection: tag,
  keepsIntent: true,
});
const seated = (order, a, b, unanswered = "neither", tag = "") => ({
  order,
  reading: { a: side(a, `${tag}${order[0]}`), b: side(b, `${tag}${order[1]}`), unanswered },
});

const FLAT = [3, 3, 3, 3, 3];
const scores = fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 5, maxLength: 5 });
const reading = fc.tuple(scores, scores, fc.constantFrom("neither", "a", "b"));
const sum = (numbers) => numbers.reduce((total, one) => total + one);

test.each([
  { a: [4, 5, 4, 3, 4], b: [5, 3, 3, 4, 4], unanswered: "neither", winner: 7, decidedBy: "total" },
  { a: [4, 4, 4, 4, 4], b: [4, 5, 3, 4, 4], unanswered: "b", winner: 7, decidedBy: "robustness" },
  { a: [4, 4, 3, 3, 5], b: [5, 4, 3, 4, 3], unanswered: "b", winner: 2, decidedBy: "unrebutted-objection" },
  { a: [5, 4, 3, 4, 3], b: [4, 4, 3, 3, 5], unanswered: "neither", winner: 2, decidedBy: "clarity" },
  { a: [5, 3, 3, 3, 3], b: [3, 5, 3, 3, 3], unanswered: "neither", winner: 2, decidedBy: "seeding" },
])("$a against $b is decided by $decidedBy", ({ a, b, unanswered, winner, decidedBy }) => {
  expect(verdictOf([7, 2], [seated([7, 2], a, b, unanswered)])).toMatchObject({ winner, decidedBy, closeCall: false });
});

test("the higher mean total always wins, however the pair is listed", () => {
  fc.assert(
    fc.property(reading, reading, (first, second) => {
      const readings = [seated([1, 8], ...first), seated([8, 1], ...second)];
      const verdict = verdictOf([1, 8], readings);
      const [one, eight] = [(sum(first[0]) + sum(second[1])) / 2, (sum(first[1]) + sum(second[0])) / 2];
      expect([verdict.scores[1].total, verdict.scores[8].total]).toEqual([one, eight]);
      expect(verdict.decidedBy === "total").toBe(one !== eight);
      expect(verdict.scores[verdict.winner].total).toBe(Math.max(one, eight));
      expect(verdictOf([8, 1], readings)).toEqual(verdict);
    }),
  );
});

test("a judge that scores positions, not texts, cannot decide a match read in both orders", () => {
  fc.assert(
    fc.property(reading, (same) => {
      expect(verdictOf([8, 1], [seated([8, 1], ...same), seated([1, 8], ...same)]).decidedBy).toBe("seeding");
    }),
  );
});

test("an unanswered objection counts only if both readings agree on it", () => {
  const decide = (second) => verdictOf([1, 8], [seated([1, 8], FLAT, FLAT, "b"), seated([8, 1], FLAT, FLAT, second)]);
  expect(decide("a")).toMatchObject({ winner: 8, decidedBy: "unrebutted-objection", closeCall: false });
  expect(decide("neither")).toMatchObject({ winner: 1, decidedBy: "seeding", closeCall: true });
});

test("quotes and the objection come from the reading kinder to the loser, or else from the first", () => {
  const first = seated([1, 8], [5, 5, 5, 5, 5], FLAT, "neither", "first ");
  const withSecond = (winner) => verdictOf([1, 8], [first, seated([8, 1], FLAT, winner, "neither", "second ")]);
  expect(withSecond([4, 4, 4, 4, 4])).toMatchObject({ objection: "second 8", quotes: { 1: { top: "second 1" } } });
  expect(withSecond([5, 5, 5, 5, 5]).objection).toBe("first 8");
});

test("a panel's majority wins over one judge's landslide, and its first member is reported", () => {
  const judge = (a, b, tag) => verdictOf([1, 8], [seated([1, 8], a, b, "neither", tag)]);
  const panel = [
    judge([5, 5, 5, 5, 5], [1, 1, 1, 1, 1], "x"),
    judge(FLAT, [4, 3, 3, 3, 3], "y"),
    judge(FLAT, [5, 3, 3, 3, 3], "z"),
  ];
  expect(panelVerdict(panel)).toMatchObject({ winner: 8, decidedBy: "panel", objection: "y1", closeCall: true, panel });
});

test("a single reading puts either side first about equally often", () => {
  const firsts = Array.from({ length: 1000 }, (_, match) => readingOrders([0, 1], "single", `idea/${match}`)[0][0]);
  expect(Math.abs(sum(firsts) - 500)).toBeLessThan(60);
});
