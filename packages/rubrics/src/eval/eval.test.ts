import fc from "fast-check";
import { expect, test } from "vitest";
import { wordCount } from "../text/segments.ts";
import planted from "./planted.json" with { type: "json" };
import { controlCases, plantedIdeas } from "./planted.ts";
import { findingOf, outcomeOf, rateOf } from "./rates.ts";

// The bounds are the roots of (count/of - p)² = z² p (1 - p) / of, which defines Wilson's interval.
test("each bound of an interval is where the score test just rejects", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 100 }), fc.nat(), (of, any) => {
      const { count, low, high } = rateOf((any % (2 * of + 1)) / 2, of);
      for (const p of [low, high]) expect((count / of - p) ** 2).toBeCloseTo((1.96 ** 2 * p * (1 - p)) / of, 4);
      expect(low).toBeLessThan(high);
    }),
    { seed: 1 },
  );
});

test.for([
  [3, 3, "not shown"],
  [4, 4, "better"],
  [26, 40, "not shown"],
  [27, 40, "better"],
  [13, 40, "worse"],
])("%d of %d is %s", ([count, of, finding]) => {
  expect(findingOf(rateOf(count, of))).toBe(finding);
});

test("only a preference that holds in both orders wins or loses", () => {
  const answers = ["a", "b", "neither"];
  const all = answers.flatMap((asA) => answers.map((asB) => ({ said: `${asA} ${asB}`, ...outcomeOf(asA, asB) })));
  expect(all.filter(({ split }) => !split).map(({ said, outcome }) => `${said}: ${outcome}`)).toEqual([
    "a b: win",
    "b a: loss",
    "neither neither: tie",
  ]);
  expect(all.filter(({ split }) => split).map(({ outcome }) => outcome)).toEqual(Array(6).fill("tie"));
});

test("the planted ideas hold each flaw twice in each domain, and length gives no flaw away", () => {
  const cells = planted.ideas.map(({ domain, kind }) => `${domain} ${kind}`);
  expect([new Set(cells.slice(0, 20)).size, cells.slice(20)]).toEqual([20, cells.slice(0, 20)]);
  expect(new Set(plantedIdeas(40).map(({ idea }) => idea)).size).toBe(40);
  for (const { sound, flawed, padded } of controlCases(40)) {
    expect(flawed).not.toBe(sound);
    expect(Math.abs(wordCount(flawed) - wordCount(sound))).toBeLessThanOrEqual(3);
    expect(wordCount(padded)).toBeGreaterThan(1.5 * wordCount(sound));
  }
});
