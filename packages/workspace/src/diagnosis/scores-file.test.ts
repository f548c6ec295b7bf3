import { expect, test } from "vitest";
import { scoresIn } from "./scores-file.ts";

const CLEAN = {
  demand: 42,
  competition: 32,
  monetization: 22,
  distribution: 26,
  retention: 42,
  founder_market_fit: 30,
};
const { demand, founder_market_fit, ...middle } = CLEAN;
const read = (file) => scoresIn(JSON.stringify(file), "scores.json");

test.for([
  ["nothing but its scores", { dimension_scores: CLEAN }],
  [
    "missing inputs as sentences or objects",
    { dimension_scores: CLEAN, final_score: 28, missing_inputs: ["No CAC data.", { file: "cac.json" }] },
  ],
  [
    "names and numbers as people type them",
    { dimension_scores: { Demand: "42", ...middle, "Founder-Market Fit": 30 } },
  ],
  ["founder_fit", { dimension_scores: { demand, ...middle, founder_fit: "30.0" } }],
])("a file with %s reads as the clean one", ([, file]) => {
  expect(read(file)).toMatchObject({ scores: CLEAN, warnings: [] });
});

test("a seventh dimension, and totals that disagree, are reported and left out; an absent dimension is null", () => {
  const drifted = read({
    dimension_scores: { ...CLEAN, timing: "soon" },
    weights_applied: { timing: 0.1 },
    scoring_computation: { missing_discount: 6 / 7, final_score: 24 },
  });
  expect(drifted).toMatchObject({
    scores: CLEAN,
    warnings: [expect.stringContaining('"timing"'), expect.stringMatching(/24.*28/)],
  });
  expect(read({ dimension_scores: { demand: 42.5 } }).scores).toMatchObject({ demand: 42.5, retention: null });
});

test.for([
  ['{"dimension_scores": {"demand": 140}}', /scores.json: the score of demand is 140/],
  ['{"dimension_scores": {"Demand": "high"}}', /Demand is "high"/],
  ['{"dimension_scores": {"demand": 4, "Demand": 5}}', /two different scores for demand/],
  ['{"dimension_scores": {', /scores.json is not valid JSON/],
  ["[]", /no "dimension_scores"/],
])("%s is refused by name", ([text, message]) => {
  expect(() => scoresIn(text, "scores.json")).toThrow(message);
});
