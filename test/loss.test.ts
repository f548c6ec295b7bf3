import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CLI, IDEA, kill } from "@ideasmith/testkit";
import { expect } from "vitest";
import { EXPORT, FEATURES, furnish, proposing } from "./discovery-fixture.ts";
import { callsOf, gate, holdAt, test } from "./fixture.ts";

const SHED = "memory/ideas/shed";
const OFFLINE = ["diagnose", "shed", "--offline", "--cause", "demand=structural", "--cause", "distribution=structural"];

function fatalIdea(box) {
  const scores = {
    demand: 10,
    competition: 70,
    monetization: 70,
    distribution: 10,
    retention: 70,
    founder_market_fit: 70,
  };
  box.write(`${SHED}/scores.json`, JSON.stringify({ dimension_scores: scores }));
}

test("another tool's diagnosis stays as it is, ours goes beside it, and a forge reads ours", async ({ box }) => {
  fatalIdea(box);
  for (const name of ["weaknesses", "pivot_options"]) box.write(`${SHED}/${name}.json`, '{"runId": "theirs"}');
  await box.run(OFFLINE);
  const { stdout } = await box.run(OFFLINE);
  expect(stdout).toMatch(
    /shed\/weaknesses.json is another tool's.*The new one is memory\/ideas\/shed\/weaknesses.ideasmith.json/,
  );
  expect([box.read(`${SHED}/weaknesses.json`), box.read(`${SHED}/pivot_options.json`)]).toEqual(
    Array(2).fill('{"runId": "theirs"}'),
  );
  expect(readdirSync(join(box.folder, SHED))).toHaveLength(5);
  expect((await box.run(["forge", "shed", "--estimate", "--json"])).json.files).toEqual([
    `${SHED}/weaknesses.ideasmith.json`,
  ]);
});

test("our diagnosis is replaced until a person edits it, and one from before checksums is kept", async ({ box }) => {
  fatalIdea(box);
  const name = `${SHED}/weaknesses.json`;
  await box.run(OFFLINE);
  box.write(name, box.read(name).replaceAll("\n", "\r\n"));
  expect((await box.run([...OFFLINE, "--json"])).json.files[0]).toBe(name);

  const edited = box.read(name).replace('"fatal"', '"minor"');
  box.write(name, edited);
  expect([(await box.run([...OFFLINE, "--json"])).json.files[0], box.read(name)]).toEqual([
    `${SHED}/weaknesses.ideasmith.json`,
    edited,
  ]);

  const earlier = JSON.stringify({ ...JSON.parse(edited), checksum: undefined });
  box.write(name, earlier);
  const { json } = await box.run([...OFFLINE, "--json"]);
  expect([json.files[0], box.read(`${SHED}/weaknesses.earlier.json`)]).toEqual([name, earlier]);
  expect(json.warnings[0]).toContain("kept as memory/ideas/shed/weaknesses.earlier.json");
});

test("two discoveries that overlap and pick one slug give two ideas, and the second inherits no decision", async ({
  box,
}) => {
  furnish(box);
  const [held, release] = [gate(), gate()];
  proposing(box, { ...EXPORT, solution: "The slow one." }, 8);
  const usual = box.model.script;
  box.model.script = async (call) => {
    if (call.kind === "rating") await Promise.all([held.open(), release.opened]);
    return usual(call);
  };
  const slow = box.discover(FEATURES);
  await held.opened;
  proposing(box, EXPORT, 8);
  await box.discover(FEATURES);
  await box.run(["ideas", "approve", "csv-export"]);
  release.open();

  const { json } = await slow;
  expect(json.ideas).toMatchObject([{ slug: "csv-export-2" }]);
  expect((await box.run(["show", json.runId, "--json"])).json.ideas).toEqual(json.ideas);
  expect((await box.run(["ideas", "list", "--json"])).json.ideas).toMatchObject([
    { slug: "csv-export", status: "approved", solution: EXPORT.solution },
    { slug: "csv-export-2", status: "proposed", solution: "The slow one." },
  ]);
});

test("of eight ideas that are rejected at once, none stays in the backlog", async ({ box }) => {
  const scores = { value: 0.6, feasibility: 0.6, alignment: 0.6, novelty: 0.6, timeCriticality: 0.6, effort: 0.6 };
  box.write("old.json", JSON.stringify(Array.from({ length: 9 }, (_, n) => ({ title: `Idea ${n}`, scores }))));
  await box.run(["ideas", "import", "old.json"]);
  await Promise.all(Array.from({ length: 8 }, (_, n) => box.run(["ideas", "reject", `idea-${n}`])));
  expect(box.read(".factory/STATE.md").match(/idea-\d/g)).toEqual(["idea-8"]);
});

test("a disk that fills leaves no part of a file, withholds no result, and prune keeps the only copy", async ({
  box,
}) => {
  const { json } = await box.forge();
  const whole = json.files.map((name) => box.read(name));
  rmSync(join(box.folder, "idea-forge-runs"), { recursive: true });

  const program = ["sh", "-c", 'ulimit -f 16; exec "$@"', "sh", process.execPath, CLI];
  const { exit, stdout, stderr } = await box.run(["resume"], { program });
  expect([exit, readdirSync(join(box.folder, "idea-forge-runs"))]).toEqual([1, []]);
  expect([stdout, stderr]).toEqual([
    expect.stringContaining(json.result.idea),
    expect.stringMatching(/json could not be written[\s\S]*resume/),
  ]);

  const prune = async () => (await box.run(["runs", "--prune", "--older-than", "0", "--json"])).json;
  expect(await prune()).toEqual({ removed: [], kept: [json.runId] });
  expect((await box.resume()).json.files.map((name) => box.read(name))).toEqual(whole);
  expect(await prune()).toEqual({ removed: [json.runId], kept: [] });
});

test("a journal with one damaged byte goes on, or names the line", async ({ box }) => {
  const held = holdAt(box, "critique");
  const running = box.start(["forge", IDEA, "--lite", "--yes"]);
  await held;
  await kill(running.process);
  const lines = box.read(box.journal).split("\n");
  const resumeWith = async (pattern, damage) => {
    const at = lines.findIndex((line) => pattern.test(line));
    box.write(box.journal, lines.with(at, damage(lines[at])).join("\n"));
    box.model.calls.length = 0;
    const { json, stderr } = await box.resume();
    expect(stderr).toMatch(new RegExp(`Line ${at + 1} of .* is damaged`));
    return json;
  };
  const unparsable = (line) => `X${line.slice(1)}`;

  expect(await resumeWith(/"queued".*variant-2/, unparsable)).toMatchObject({
    status: "completed",
    spend: { calls: 30 },
  });
  expect(box.model.calls).toHaveLength(5);
  expect((await resumeWith(/"result".*variant-2/, unparsable)).status).toBe("completed");
  expect(callsOf(box, "variant")).toHaveLength(1);
  expect((await resumeWith(/"queued".*variant-2/, (line) => line.replace("variant-2", "variant-Z"))).status).toBe(
    "completed",
  );
  const altered = await resumeWith(/"result".*match-1-opening/, (line) => line.replace("The ", "Thy "));
  expect([altered.status, JSON.stringify(altered).includes("Thy ")]).toEqual(["completed", false]);
  expect((await resumeWith(/"requested"/, (line) => line.replace('"maxCalls":3', '"maxCalls":9'))).status).toBe(
    "rejected",
  );
  expect((await resumeWith(/"requested"/, unparsable)).status).toBe("rejected");
});

test("a call whose line is damaged stays in the spend that `show` gives, and the line is named", async ({ box }) => {
  await box.forge(["--max-calls", "5"]);
  box.write(box.journal, box.read(box.journal).replace(/\{(?=[^\n]*"queued"[^\n]*variant-2)/, "X"));
  const { stdout, stderr } = await box.run(["show"]);
  expect([stdout, stderr]).toEqual([
    expect.stringContaining("5 calls, up to $"),
    expect.stringMatching(/Line \d+ of .* is damaged/),
  ]);
});

test.for(["refusal", "max_tokens"])(
  "a closing check that ends in %s every time gives the result, with a warning",
  async (end, { box }) => {
    box.model.script = ({ kind }) => (kind === "closing-check" ? { end } : undefined);
    const { exit, json } = await box.forge();
    expect([exit, json.closingCheck.outcome, json.spend.calls]).toEqual([0, "not-checked", 31]);
    expect(json.result.warnings[0]).toContain("The closing check failed");
    expect(box.read(json.files[0])).toContain("The closing check failed");
    const limits = callsOf(box, "closing-check").map(({ body }) => body.max_tokens);
    expect(limits).toEqual(end === "max_tokens" ? [12_000, 24_000, 32_000] : [12_000, 12_000, 12_000]);
  },
);

test("a chain goes on without pivots that failed, and does not ask for them again when it is resumed", async ({
  box,
}) => {
  box.model.script = ({ kind }) =>
    ({ "dimension-score": { reply: { score: 45 } }, pivots: { text: "No." }, critique: { status: 401 } })[kind];
  const paused = await box.run(["run", IDEA, "--lite", "--force", "--sources", "hackernews", "--yes"]);
  expect([paused.exit, paused.stdout]).toEqual([
    1,
    expect.stringMatching(/No pivots could be written[\s\S]*The leading text so far/),
  ]);
  box.model.script = () => undefined;
  expect((await box.resume()).json.status).toBe("completed");
  expect(callsOf(box, "pivots")).toHaveLength(3);
});

test("a discovery whose scoring fails shows the ideas and findings that were paid for", async ({ box }) => {
  proposing(box, EXPORT, 8);
  const usual = box.model.script;
  box.model.script = (call) => (call.kind === "rating" ? { text: "No." } : usual(call));
  const { exit, stdout } = await box.run(["discover", "--sources", "hackernews", "--yes"]);
  expect([exit, stdout]).toEqual([
    1,
    expect.stringMatching(/CSV export: Export every invoice[\s\S]*The findings so far/),
  ]);
  expect(existsSync(join(box.folder, ".factory"))).toBe(false);
});
