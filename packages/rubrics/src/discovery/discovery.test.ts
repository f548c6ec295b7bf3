import fc from "fast-check";
import { expect, test } from "vitest";
import { marksOf, verificationOf } from "../research/independence.ts";
import { passagesOf } from "../research/retrievals.ts";
import { LookupBudget, searchesFor } from "../research/source-queries.ts";
import { isEvent } from "./events.ts";
import { evidenceIn, strengthOf } from "./evidence.ts";
import { compositeOf, DEFAULT_THRESHOLDS, rankAndFlag, routeFor, routingOf, urgencyOf } from "./routes.ts";

const all = (score) => ({
  value: score,
  feasibility: score,
  alignment: score,
  novelty: score,
  timeCriticality: score,
  effort: score,
});
const source = (url, origin, more = {}) => ({
  url,
  origin,
  kind: "market",
  secondHand: false,
  publishedAt: null,
  ...more,
});
const many = (kind, count) =>
  Array.from({ length: count }, (_, n) => ({ kind, origin: `${kind}${n}`, page: `${kind}${n}` }));

test.for([
  [0.7, 0.6, "brief"],
  [0.85, 0.3, "backlog"],
  [0.699, 0.9, "backlog"],
  [0.45, 0.8, "backlog"],
  [0.45, 0.4, "backlog"],
  [0.5, 0.1, "backlog"],
  [0.499, 0.3, "registry"],
])("a composite of %d with evidence %d goes to the %s", ([composite, evidence, route]) => {
  expect(routeFor({ composite, evidence })).toBe(route);
});

test("every pair of composite and evidence has exactly one route", () => {
  const share = fc.oneof(fc.double({ min: 0, max: 1, noNaN: true }), fc.constantFrom(0.4, 0.5, 0.6, 0.7));
  const holds = (composite, evidence) => {
    const rules = {
      brief: composite >= 0.7 && evidence >= 0.6,
      registry: composite < 0.5 && evidence < 0.4,
      backlog: (composite < 0.7 || evidence < 0.6) && (composite >= 0.5 || evidence >= 0.4),
    };
    expect(Object.keys(rules).filter((route) => rules[route])).toEqual([routeFor({ composite, evidence })]);
  };
  fc.assert(fc.property(share, share, holds), { seed: 4, numRuns: 5_000 });
});

test("seven equal scores give that very score", () => {
  for (let n = 0; n <= 1000; n++) expect(compositeOf({ ...all(n / 1000), evidenceStrength: n / 1000 })).toBe(n / 1000);
  expect(
    compositeOf({
      value: 0.8,
      feasibility: 0.7,
      alignment: 0.9,
      novelty: 0.5,
      timeCriticality: 0.4,
      effort: 0.6,
      evidenceStrength: 0.5,
    }),
  ).toBe(0.665);
});

test.for([
  [0, 0, 0, 0, 0.1],
  [0, 1, 0, 0, 0.3],
  [0, 4, 1, 1, 0.5],
  [1, 0, 0, 0, 0.3],
  [2, 0, 0, 0, 0.4],
  [7, 0, 0, 0, 0.5],
  [1, 1, 0, 0, 0.55],
  [1, 2, 0, 0, 0.6],
  [1, 3, 0, 1, 0.7],
  [1, 5, 0, 0, 0.75],
  [1, 1, 1, 0, 0.8],
  [1, 4, 1, 0, 0.85],
  [1, 1, 1, 1, 0.9],
  [1, 3, 1, 1, 1],
])(
  "%d sources, %d voices, %d metrics and %d deals have the strength %d",
  ([market, feedback, analytics, revenue, strength]) => {
    const marks = Object.entries({ market, feedback, analytics, revenue }).flatMap(([kind, count]) =>
      many(kind, count),
    );
    expect(strengthOf(evidenceIn(marks))).toBe(strength);
  },
);

test.for([
  ["two sites", [source("https://a.example/1", "a.example"), source("https://b.example/1", "b.example")], "VERIFIED"],
  [
    "two authors on a platform",
    [source("https://r.example/1", "r/ann"), source("https://r.example/2", "r/bob")],
    "VERIFIED",
  ],
  [
    "two pages of a site",
    [source("https://a.example/1", "a.example"), source("https://a.example/2", "a.example")],
    "UNVERIFIED",
  ],
  [
    "an author and an unknown one",
    [source("https://r.example/1", "r/ann"), source("https://r.example/2", "r")],
    "UNVERIFIED",
  ],
  [
    "one page from two tools",
    [source("https://www.r.example/1/?utm_source=x", "r/ann"), source("http://r.example/1", "r/bob")],
    "UNVERIFIED",
  ],
  [
    "a page and a summary",
    [source("https://a.example", "a.example"), source("https://b.example", "b.example", { secondHand: true })],
    "UNVERIFIED",
  ],
])("%s", ([, sources, verification]) => {
  expect(verificationOf({ sources })).toBe(verification);
});

test("a customer's issue that a search found too is no market evidence", () => {
  const issue = source("https://github.com/o/r/issues/1", "github.com/ann");
  expect(evidenceIn(marksOf([issue, { ...issue, kind: "feedback" }]))).toMatchObject({ market: 0, signals: 1 });
});

test("a page that was read takes the place of a summary of it", () => {
  const [summary, read] = [source("https://a.example", "a", { secondHand: true }), source("https://a.example/", "a")];
  expect(passagesOf([{ passages: [summary] }, { passages: [read] }])).toEqual([read]);
});

test("an idea that misses a brief is told the least evidence that would get it there", () => {
  const routing = (kind, score, marks) =>
    routingOf(kind, all(score), strengthOf(evidenceIn(marks)), evidenceIn(marks), DEFAULT_THRESHOLDS);
  expect(routing("feature", 0.9, many("market", 1))).toMatchObject({
    eligible: true,
    lacks: "It would reach a brief with 2 of your own customers asking for it.",
  });
  expect(routing("feature", 0.7, many("feedback", 1)).lacks).toContain(
    "2 more of your own customers asking for it and a source in the market",
  );
  expect(routing("feature", 0.5, many("market", 3)).lacks).toContain("No evidence would lift it");
  expect(["feature", "product"].map((kind) => routing(kind, 0.7, many("market", 3)).eligible)).toEqual([true, false]);
});

test.for([
  ["a rival's release of last week", {}, "shipped", 0.7, true],
  ["weaker evidence", {}, "shipped", 0.6, false],
  ["no move", {}, "none", 1, false],
  ["an undated page", { publishedAt: null }, "bought", 1, false],
  ["a page 31 days old", { publishedAt: "2026-11-24" }, "closed", 1, false],
  ["a date in the future", { publishedAt: "2027-03-01" }, "closed", 1, false],
  ["a summary", { secondHand: true }, "shipped", 1, false],
])("urgency with %s", ([, change, rivalMove, strength, urgent]) => {
  const sources = [source("https://a.example", "a", { publishedAt: "2026-12-18", ...change })];
  expect(urgencyOf([{ rivalMove, sources }], strength, "2026-12-25") !== null).toBe(urgent);
});

test("ideas rank by composite, evidence and slug, and five features and three products are flagged", () => {
  const idea = (slug, composite, evidenceStrength, kind = "feature") => ({
    slug,
    kind,
    composite,
    scores: { evidenceStrength },
    route: "brief",
  });
  const ranked = rankAndFlag([idea("c", 0.8, 0.6), idea("b", 0.8, 0.6), idea("z", 0.8, 0.7), idea("y", 0.9, 0.6)]);
  expect(ranked.map(({ slug }) => slug).join("")).toBe("yzbc");
  const crowd = rankAndFlag(
    Array.from({ length: 14 }, (_, n) => idea(`i${n}`, 0.8, 0.6, n % 2 ? "feature" : "product")),
  );
  expect(["feature", "product"].map((kind) => crowd.filter((one) => one.flagged && one.kind === kind).length)).toEqual([
    5, 3,
  ]);
});

test("a small budget is spread over the topics, and deep research is asked once for each", () => {
  const deep = { name: "deep", offers: ["research", "web"], budget: 3 };
  const wanted = () => searchesFor([deep], ["research"], [{ question: "1" }, { question: "2" }], "2026-12-25");
  const budget = new LookupBudget();
  expect(
    budget.grant([wanted(), wanted()]).map((sourceQueries) => sourceQueries.map(({ lookup }) => lookup.want)),
  ).toEqual([["research", "web"], ["research"]]);
  expect(budget.oneSearch([deep], { question: "3" })).toBeUndefined();
});

test.for([
  ["rival", "v3.0.0", true],
  ["rival", "Acme 2.0 is here", true],
  ["rival", "v3.1.0", false],
  ["rival", "v3.0.1", false],
  ["rival", "v3.0.0-rc.1", false],
  ["dependency", "19.2.4", true],
  ["dependency", "20.0.0-beta.2", false],
  ["regulatory", "Guidance on invoices", true],
  ["industry", "v1.0.0", false],
])("a %s's entry %s is an event: %s", ([role, title, expected]) => {
  expect(isEvent(role, { title, url: null })).toBe(expected);
});
