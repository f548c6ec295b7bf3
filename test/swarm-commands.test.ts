import { existsSync } from "node:fs";
import { join } from "node:path";
import { IDEA, kill, saying } from "@ideasmith/testkit";
import { expect } from "vitest";
import { gate, holdAt, substanceOf } from "./fixture.ts";
import { PATIENT, test } from "./swarm-fixture.ts";

test("a forge gives the same result in the swarm, where it can be shown, exported and pruned", async ({
  box,
  swarm,
}) => {
  const embedded = (await box.forge()).json;
  await swarm.startAll();
  const remote = (...args) => box.run([...args, "--json"], swarm.remote);
  const { json } = await box.forge([], swarm.remote);
  expect(substanceOf(json)).toEqual(substanceOf(embedded));
  expect(json.spend).toEqual(embedded.spend);
  expect(box.read(json.files[0])).toContain(json.result.idea);
  expect(existsSync(join(box.folder, "published/idea-forge-runs"))).toBe(false);
  expect((await remote("show")).json).toEqual(json);
  await expect.poll(() => swarm.queued(), PATIENT).toBe(0);

  await remote("show", json.runId, "--export", "run.jsonl");
  expect((await box.run(["show", "run.jsonl", "--json"])).json).toEqual(json);

  const waiting = (await remote("forge", IDEA)).json;
  expect(waiting).toMatchObject({ status: "waiting", reason: "go-ahead" });
  expect((await remote("runs", "--prune")).json.removed).toEqual([]);
  expect((await remote("runs", "--prune", "--older-than", "0")).json.removed).toEqual([json.runId]);
  expect((await remote("runs")).json.runs).toMatchObject([{ runId: waiting.runId }]);
  expect((await swarm.everything()).filter(({ subject }) => subject.includes(json.runId))).toEqual([]);
});

test("a run pauses at its cap in the swarm, and resume raises it", async ({ box, swarm }) => {
  await swarm.startAll();
  expect((await box.forge(["--max-calls", "9"], swarm.remote)).json).toMatchObject({
    reason: "cap",
    spend: { calls: 9 },
  });
  expect((await box.resume(["--max-calls", "29"], swarm.remote)).json.status).toBe("completed");
  expect(box.model.calls).toHaveLength(29);
});

test("a missing role is named instead of waited for, but --detach leaves the run to wait", async ({ box, swarm }) => {
  await swarm.start("contender");
  const refused = await box.forge([], swarm.remote);
  expect([refused.exit, refused.stderr]).toEqual([
    1,
    expect.stringContaining("No orchestrator and no judge is running"),
  ]);
  const { checks } = (await box.run(["doctor", "--json"], swarm.remote)).json;
  expect(checks.filter(({ status }) => status === "failed").map(({ name }) => name)).toEqual(["orchestrator", "judge"]);
  expect(await swarm.queued()).toBe(0);

  const { exit, json } = await box.forge(["--detach"], swarm.remote);
  expect([exit, json.status, box.model.calls.length]).toEqual([0, "running", 0]);
  await Promise.all([swarm.start("orchestrator"), swarm.start("judge")]);
  const { result } = await swarm.record(json.runId, "finished");
  expect(box.read(`published/${result.files[0]}`)).toContain(result.result.idea);
});

test("a role that goes away in mid-run is named, and Ctrl-C says that the run goes on", async ({ box, swarm }) => {
  const { judge } = await swarm.startAll();
  const held = holdAt(box, "critique");
  const command = box.start(["forge", IDEA, "--lite", "--yes"], swarm.remote);
  await held;
  await Promise.all([saying(command.process, "No judge is running"), kill(judge.process)]);
  command.process.kill("SIGINT");
  expect(await command.done).toMatchObject({ exit: 130, stderr: expect.stringContaining("goes on in the swarm") });

  await swarm.start("judge");
  expect((await box.run(["resume", "--json"], swarm.remote)).json.status).toBe("completed");
});

test("cancel stops a run in the swarm, and its tasks leave the queue", async ({ box, swarm }) => {
  await swarm.startAll({ env: { IDEASMITH_SLOTS: "1" } });
  const [reached, cancelled] = [gate(), gate()];
  box.model.script = ({ kind }) => {
    if (kind !== "variant") return undefined;
    reached.open();
    return cancelled.opened;
  };
  const { runId } = (await box.forge(["--detach"], swarm.remote)).json;
  await reached.opened;
  expect((await box.run(["cancel", runId, "--json"], swarm.remote)).json.status).toBe("cancelled");
  cancelled.open();
  await expect.poll(() => swarm.queued(), PATIENT).toBe(0);
  expect(box.model.calls).toHaveLength(3);
});

test("with no broker there, the message names the address without its password", async ({ box }) => {
  const { port } = new URL(box.model.url);
  box.model.close();
  const { exit, stderr } = await box.run(["runs"], { env: { NATS_URL: `nats://me:secret@127.0.0.1:${port}` } });
  expect([exit, stderr]).toEqual([1, expect.stringContaining(`No NATS server answered at nats://127.0.0.1:${port}`)]);
});

test.for(["embedded", "swarm"])(
  "--each forges a list in the %s runtime, within even shares of one cap",
  async (runtime, { box, swarm }) => {
    if (runtime === "swarm") await swarm.startAll();
    box.write("ideas.md", "\ufeff# Ideas\r\n\r\n- A shed\r\n- A van\r\n1. A shed");
    const each = (...flags) =>
      box.run(["forge", "--each", "ideas.md", "--lite", "--json", ...flags], runtime === "swarm" ? swarm.remote : {});
    expect((await each("--estimate")).json).toMatchObject({ calls: 87, maxCalls: 117 });
    expect([(await each()).exit, box.model.calls.length]).toEqual([3, 0]);

    const paused = await each("--yes", "--max-calls", "17", "--parallel", "1");
    expect([paused.exit, ...paused.json.runs.map(({ spend }) => spend.calls)]).toEqual([3, 5, 5, 5]);
    expect(box.model.calls.flatMap(({ kind }, index) => (kind === "intake" ? index : []))).toEqual([0, 5, 10]);

    const { exit, json } = await each("--yes");
    expect([exit, json.spend.calls, box.model.calls.length]).toEqual([0, 87, 87]);
    expect(json.runs.map(({ seed }) => seed)).toEqual(["A shed", "A van", "A shed"]);
    expect(new Set(json.runs.map(({ files }) => files[0])).size).toBe(3);
  },
);
