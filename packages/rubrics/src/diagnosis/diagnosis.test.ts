import { Dimension, RootCause } from "@ideasmith/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { diagnoseOffline } from "./conclusion.ts";
import { EMPTY_DOSSIER } from "./dimensions.ts";
import { totalsOf } from "./totals.ts";
import { settledCause, weakIn } from "./weakness.ts";

const scoresOf = (list) => Object.fromEntries(Dimension.options.map((dimension, index) => [dimension, list[index]]));
const diagnose = (scores, causes) => diagnoseOffline({ idea: "", dossier: EMPTY_DOSSIER, causes }, scores, new Date(0));
const [A, SI, ST, GAP] = RootCause.options;

test.for([
  {
    scores: [42, 32, 22, 26, 42, 30],
    causes: { competition: ST, monetization: A, distribution: ST, founder_market_fit: SI },
    severity: "fatal",
    totals: { final: 28, verdict: "drop" },
  },
  {
    scores: [80, 70, 60, 54, 90, 75],
    causes: { distribution: ST },
    severity: "minor",
    more: { critical_weaknesses: ["distribution"] },
  },
  { scores: [80, 70, 60, 55, 90, 75], causes: {}, severity: "minor" },
  {
    scores: [80, 25, 60, 60, 90, 75],
    causes: { competition: ST },
    severity: "major",
    more: { drop_recommendation: null },
  },
  {
    scores: [80, 24, 60, 60, 90, 75],
    causes: { competition: ST },
    severity: "fatal",
    more: { drop_recommendation: expect.any(String) },
  },
  {
    scores: [80, 70, 60, 60, 90, 10],
    causes: { founder_market_fit: SI },
    severity: "major",
    more: { critical_weaknesses: ["founder_market_fit"], addressable_weaknesses: ["founder_market_fit"] },
  },
  { scores: [80, 39, 39, 60, 40, 75], causes: { competition: A, monetization: SI }, severity: "major" },
  {
    scores: [39, 100, 100, 39, 100, 100],
    causes: { demand: A, distribution: A },
    severity: "fatal",
    totals: { final: 76, verdict: "pursue" },
  },
  { scores: [50, 80, 80, 50, 80, 80], causes: { demand: A, distribution: A }, severity: "minor" },
  {
    scores: [null, 80, 80, 30, 80, 80],
    causes: { demand: GAP, distribution: A },
    severity: "fatal",
    more: { provisional: true },
    totals: { verdict: null },
  },
  {
    scores: [70, 70, null, 70, null, 70],
    causes: { monetization: GAP, retention: GAP },
    severity: "minor",
    more: { critical_weaknesses: [], shown_score: 70, verdict: null },
    totals: { final: 30, verdict: "drop" },
  },
  {
    scores: [null, 10, 80, 30, 80, 80],
    causes: { demand: GAP, competition: ST, distribution: A },
    severity: "fatal",
    more: { provisional: false },
  },
])("$scores is $severity", ({ scores: list, causes, severity, more = {}, totals = {} }) => {
  const scores = scoresOf(list);
  const report = diagnose(scores, causes);
  expect(
    Object.fromEntries(report.weak_dimensions.map(({ dimension, root_cause_type }) => [dimension, root_cause_type])),
  ).toEqual(causes);
  expect(report).toMatchObject({ overall_weakness_severity: severity, ...more });
  expect(totalsOf(scores)).toMatchObject(totals);
});

test("every mix of scores and causes has exactly one severity, whatever the order of the keys", () => {
  const score = fc.oneof(fc.integer({ min: 0, max: 100 }), fc.constantFrom(null, 24, 25, 39, 40, 54, 55));
  const six = (item) => fc.array(item, { minLength: 6, maxLength: 6 });
  const holds = (list, types, order) => {
    const [scores, causes] = [scoresOf(list), scoresOf(types)];
    const weak = weakIn(scores);
    const count = (limit, ...wanted) =>
      weak.filter((one) => scores[one] !== null && scores[one] < limit && wanted.includes(causes[one])).length;
    const tied = scores.demand >= 40 && scores.distribution >= 40;
    const fatal =
      count(25, ST) > 0 || count(40, ST) > 1 || (weak.includes("demand") && weak.includes("distribution") && !tied);
    const major = count(40, ST) > 0 || count(40, A, SI) > 1 || count(25, A, SI, ST, GAP) > 0;
    const shuffled = (values) => Object.fromEntries(order.map((key) => [key, values[key]]));
    const report = diagnose(scores, causes);
    expect(report.overall_weakness_severity).toBe(fatal ? "fatal" : major ? "major" : "minor");
    expect(diagnose(shuffled(scores), shuffled(causes))).toEqual(report);
  };
  fc.assert(
    fc.property(
      six(score),
      six(fc.constantFrom(A, SI, ST, GAP)),
      fc.shuffledSubarray(Dimension.options, { minLength: 6 }),
      holds,
    ),
    { seed: 5, numRuns: 1_500 },
  );
});

test("a half rounds to the even number, and under three scores nothing is assessed", () => {
  expect([55, 65].map((competition) => totalsOf(scoresOf([50, competition, 50, 50, 50, 50])).final)).toEqual([50, 52]);
  expect(totalsOf(scoresOf([90, null, null, 90, null, null]))).toMatchObject({
    shown: null,
    verdict: null,
    confidence: "low",
  });
});

test.for([
  ["no score, whatever the flag", { scores: { demand: null }, causes: { demand: ST } }, GAP],
  ["a flag, whatever the files", { causes: { demand: ST } }, ST],
  ["no file", {}, GAP],
  ["one source", { grounds: { demand: { facts: [], pages: ["a"] } } }, GAP],
  ["two sources", { grounds: { demand: { facts: [], pages: ["a", "b"] } } }, undefined],
  ["a file with no list of sources", { grounds: { demand: { facts: [], pages: null } } }, undefined],
  ["no file but a fresh insight", { insights: ["It is so."] }, undefined],
])("the cause with %s", ([, facts, cause]) => {
  expect(
    settledCause("demand", { scores: { demand: 30 }, causes: {}, grounds: {}, insights: null, ...facts })?.cause,
  ).toBe(cause);
});
