import { existsSync } from "node:fs";
import { join } from "node:path";
import { dataIn, IDEA } from "@ideasmith/testkit";
import { expect } from "vitest";
import { SHED, shelve } from "./diagnosis-fixture.ts";
import { filesUnder, searchesOf } from "./discovery-fixture.ts";
import { callsOf, NO_KEY, test } from "./fixture.ts";

const diagnose = (box, ...args) => box.run(["diagnose", "--sources", "none", "--yes", "--json", ...args]);
const offline = (box, ...args) => box.run(["diagnose", "--offline", ...args], { env: NO_KEY });
const stored = (box, name) => JSON.parse(box.read(name));

test("a folder's weaknesses cite its own values, pivots answer only the addressable, and its files stay as they were", async ({
  box,
}) => {
  shelve(box, [30, 35, 22, 60, 70, null]);
  const before = filesUnder(box, "memory");
  const { json: estimate } = await diagnose(box, "shed", "--cause", "Demand=structural", "--estimate");
  const { json, exit } = await diagnose(box, "shed", "--cause", "Demand=structural");
  expect([exit, json.spend.calls]).toEqual([0, estimate.calls]);
  expect(json).toMatchObject({
    idea_slug: "shed",
    lane: "b2b",
    weak_dimensions: [
      { dimension: "demand", root_cause_type: "structural", source_value_cited: "desire_scores.json: pain = mild" },
      { dimension: "competition", root_cause_type: "knowledge-gap" },
      {
        dimension: "monetization",
        score: 22,
        root_cause_type: "addressable",
        source_value_cited: "pricing.json: model.monthly_usd = 2",
      },
      { dimension: "founder_market_fit", score: null, root_cause_type: "knowledge-gap" },
    ],
    critical_weaknesses: ["demand", "monetization"],
    addressable_weaknesses: ["monetization"],
    overall_weakness_severity: "major",
    verdict: null,
  });
  expect(stored(box, `${SHED}/weaknesses.json`)).toMatchObject(json);
  expect(stored(box, `${SHED}/pivot_options.json`).pivot_options).toMatchObject(
    Array(2).fill({ addresses: ["monetization"], keeps: "distribution" }),
  );
  expect(dataIn(callsOf(box, "pivots")[0].prompt, "weaknesses to mend")).toMatch(/^\[1\] monetization[^\n]*$/);
  expect(filesUnder(box, "memory")).toMatchObject(before);

  await diagnose(box, "shed", "--no-pivots");
  await box.run(["resume", json.runId]);
  expect([
    existsSync(join(box.folder, SHED, "pivot_options.json")),
    stored(box, `${SHED}/weaknesses.json`).runId === json.runId,
  ]).toEqual([false, false]);
});

test("offline, it names the flags that it needs, and then says fatal first, beside a verdict that disagrees", async ({
  box,
}) => {
  shelve(box, [39, 100, 100, 39, 100, 100]);
  const asked = await offline(box, "shed");
  expect([asked.exit, asked.stderr]).toEqual([3, expect.stringMatching(/--cause demand=TYPE, where/)]);
  const { exit, stdout } = await offline(
    box,
    "shed",
    "--cause",
    "demand=addressable",
    "--cause",
    "distribution=addressable",
  );
  expect([exit, box.model.calls]).toEqual([0, []]);
  expect(stdout).toMatch(
    /^FATAL: Demand and distribution are both weak.*"pursue"[\s\S]*demand +█{8}░{12} +39[\s\S]*Generic, for B2B/,
  );
});

test("a fresh insight on the niche spares a dimension from being a gap, and a stale one does not", async ({ box }) => {
  shelve(box, [70, 30, 70, 70, 70, 70]);
  box.write("memory/market_insights/tool-sharing-app-store-2020-01.md", "Old news.");
  expect((await offline(box, "shed", "--json")).json).toMatchObject({
    knowledge_gaps: ["competition"],
    warnings: [expect.stringContaining("six months")],
  });
  box.write(
    `memory/market_insights/tool-sharing-app-store-${new Date().toISOString().slice(0, 7)}.md`,
    "Libraries lend drills.",
  );
  expect((await diagnose(box, "shed")).json.addressable_weaknesses).toEqual(["competition"]);
  expect(callsOf(box, "root-cause")[0].prompt).toContain("Libraries lend drills.");
});

test("a knowledge gap goes back to research once, and its new score to rescored.json", async ({ box }) => {
  shelve(box, [70, 30, 70, null, 70, null]);
  const scores = box.read(`${SHED}/scores.json`);
  box.model.script = ({ kind, prompt, usual }) => {
    if (kind === "findings") return { reply: { findings: [{ ...usual.findings[0], sentences: [1, 4] }] } };
    return kind === "dimension-score"
      ? { reply: { score: prompt.includes("competition: Which") ? 80 : null } }
      : undefined;
  };
  const { json } = await diagnose(box, "shed", "--sources", "hackernews");
  expect(json).toMatchObject({
    rescored: ["competition"],
    knowledge_gaps: ["distribution", "founder_market_fit"],
    open_questions: { length: 2 },
    pivot_options: [],
  });
  expect([callsOf(box, "search-plan").length, searchesOf(box).length, box.read(`${SHED}/scores.json`)]).toEqual([
    1,
    4,
    scores,
  ]);
  expect(stored(box, `${SHED}/rescored.json`).dimension_scores.competition).toBe(80);
});

test("a bare idea is scored on evidence into a folder of its own, and no search learns of the founder", async ({
  box,
}) => {
  box.write("memory/user_profile.md", "I ran Quuxworks for ten years.");
  box.write("memory/ideas/tool-shed/idea.md", "Another idea.");
  const { json: estimate } = await diagnose(box, IDEA, "--sources", "hackernews", "--estimate");
  const { json } = await diagnose(box, IDEA, "--sources", "hackernews");
  expect(json.spend.calls).toBeLessThanOrEqual(estimate.calls);
  expect([json.idea_slug, json.assumptions.join(), box.read("memory/ideas/tool-shed/idea.md")]).toEqual([
    "tool-shed-2",
    expect.stringContaining("B2B"),
    "Another idea.",
  ]);
  const folder = "memory/ideas/tool-shed-2";
  expect(stored(box, `${folder}/scores.json`)).toMatchObject({
    idea_slug: "tool-shed-2",
    scoring_stage: "full-validation",
    lane: "b2b",
    score_confidence: "high",
    missing_inputs: [],
  });
  expect(stored(box, `${folder}/competitors.json`).sources[0].url).toContain("news.ycombinator.com");
  const told = box.model.calls.filter(({ prompt }) => prompt.includes("Quuxworks")).map(({ kind }) => kind);
  expect([told.includes("dimension-score"), told.includes("search-plan")]).toEqual([true, false]);
  expect((await diagnose(box, "tool-shed-2", "--estimate")).exit).toBe(0);
});

test("with no research, nothing is guessed and nothing reads as a verdict", async ({ box }) => {
  const { stdout } = await box.run(["diagnose", IDEA, "--sources", "none", "--yes"]);
  expect(box.model.calls.map(({ kind }) => kind)).toEqual(["intake"]);
  expect(stdout).toMatch(/^Not enough evidence[\s\S]*not assessed[\s\S]*Open questions/);
  expect(stdout).not.toMatch(/fatal|drop/i);
  expect(stored(box, "memory/ideas/tool-shed/scores.json")).toMatchObject({
    verdict: null,
    dimension_scores: { competition: null },
  });
});

test("an unknown slug lists the near ones, no slug leaves the workspace, and a folder may lie anywhere", async ({
  box,
}) => {
  shelve(box, [70, 70, 22, 70, 70, 70]);
  shelve(box, [70, 70, 70, 70, 70, 70], "../outside");
  expect((await diagnose(box, "shedd")).json).toMatchObject({ status: "rejected", hint: "The nearest: shed" });
  for (const slug of ["../outside", "../../../outside"]) expect((await diagnose(box, slug)).exit).toBe(2);
  expect(existsSync(join(box.folder, "../outside/weaknesses.json"))).toBe(false);

  shelve(box, [70, 70, 22, 70, 70, 70], "my plans/shed");
  box.write(
    "my plans/shed/pricing.json",
    JSON.stringify({ rows: Array.from({ length: 20_000 }, (_, price) => ({ price })), verdict: "too cheap" }),
  );
  const { json } = await diagnose(box, "my plans/shed");
  expect([json.files[0], json.warnings, json.weak_dimensions[0].source_value_cited]).toEqual([
    "my plans/shed/weaknesses.json",
    [expect.stringMatching(/excerpt: pricing.json/)],
    "pricing.json: verdict = too cheap",
  ]);
  expect(box.read(box.journal)).not.toMatch(/"request":.*my plans/);
});

test("--all goes on past a broken folder, under one go-ahead or offline", async ({ box }) => {
  shelve(box, [70, 70, 22, 70, 70, 70]);
  shelve(box, [70, 70, 70, 70, 70, 70], "ideas/sound");
  shelve(box, [140], "memory/ideas/broken");
  const statuses = ({ json }) => Object.fromEntries(json.runs.map(({ folder, status }) => [folder, status]));
  expect(statuses(await offline(box, "--all", "--json"))).toEqual({
    [SHED]: "waiting",
    "ideas/sound": "completed",
    "memory/ideas/broken": "rejected",
  });
  const { stdout, exit } = await box.run(["diagnose", "--all", "--sources", "none", "--yes"]);
  expect([exit, stdout]).toEqual([
    1,
    expect.stringMatching(/sound +no weakness[\s\S]*shed +major[\s\S]*broken +rejected.*140[\s\S]*2 of 3 folders/),
  ]);
});

test("research that finds only the same page again scores nothing again", async ({ box }) => {
  const [page] = box.web.search("one");
  box.web.search = () => [page];
  box.model.script = ({ kind }) => (kind === "dimension-score" ? { reply: { score: 30 } } : undefined);
  const { json } = await diagnose(box, IDEA, "--sources", "hackernews");
  expect([callsOf(box, "search-plan").length, callsOf(box, "dimension-score").length]).toEqual([2, 5]);
  expect(json).toMatchObject({ rescored: [], provisional: true, knowledge_gaps: { length: 6 } });
});
