import { IDEA, kill, saying } from "@ideasmith/testkit";
import { expect } from "vitest";
import { PATIENT, test } from "./swarm-fixture.ts";

const forge = (id, fields) => ({ id, idea: IDEA, mode: "lite", ...fields });

test("one publish starts a forge, even with no orchestrator up, and the first request owns its id", async ({
  box,
  swarm,
}) => {
  await Promise.all([swarm.start("contender"), swarm.start("judge")]);
  const heard = [];
  swarm.client.subscribe("ideasmith.run.shed-1.>", { callback: (_, { subject }) => heard.push(subject) });
  await swarm.publish({ id: "shed-1", kind: "forge", idea: IDEA, lite: true, constraint: "No app", maxUsd: 5 });
  await swarm.publish(forge("shed-1", { idea: "Another idea", maxUsd: 5 }));
  await swarm.start("orchestrator");

  const { status, result } = await swarm.record("shed-1", "finished");
  expect([status, result.seed, result.constraints, box.model.calls.length]).toEqual([
    "completed",
    IDEA,
    ["No app"],
    29,
  ]);
  expect(JSON.parse(box.read(`published/${result.files[1]}`))).toEqual(result);
  expect([heard[0], heard.at(-1)]).toEqual(["ideasmith.run.shed-1.requested", "ideasmith.run.shed-1.finished"]);
});

test("plain text is an idea that waits for a go-ahead, and of two decisions the first wins", async ({ box, swarm }) => {
  await swarm.startAll();
  await swarm.publish(`[draft] ${IDEA}`);
  const { runId: id } = await swarm.record("*", "requested");
  expect(await swarm.record(id, "waiting.1")).toMatchObject({ reason: "go-ahead", estimate: { calls: 65 } });
  expect(box.model.calls).toEqual([]);

  for (const maxCalls of [3, 99]) await swarm.publish({ kind: "decide", id, waiting: 1, maxCalls });
  expect((await swarm.record(id, "waiting.2")).reason).toBe("cap");
  await swarm.publish({ kind: "cancel", id });
  expect([(await swarm.record(id, "finished")).status, box.model.calls.length]).toEqual(["cancelled", 3]);
});

test("the standing cap is a go-ahead for published runs only, and the orchestrator's caps bound a message's", async ({
  box,
  swarm,
}) => {
  await swarm.startAll({ env: { IDEASMITH_STANDING_MAX_USD: "2", IDEASMITH_MAX_CALLS: "4" } });
  await swarm.publish(forge("plain"));
  await swarm.publish(forge("greedy", { maxUsd: 1000, maxCalls: 1000 }));
  await swarm.publish(forge("unpriced", { maxUsd: 1, model: "claude-unpriced" }));
  for (const id of ["plain", "greedy"])
    expect((await swarm.record(id, "requested")).terms.cap).toEqual({ maxUsd: 2, maxCalls: 4 });
  expect((await swarm.record("unpriced", "finished")).reason).toContain("has no known price");

  await Promise.all([swarm.record("plain", "waiting.1"), swarm.record("greedy", "waiting.1")]);
  await swarm.publish({ kind: "decide", id: "greedy", waiting: 1, maxCalls: 1000 });
  expect((await swarm.record("greedy", "waiting.2")).message).toContain("this orchestrator allows");
  expect((await box.run(["forge", IDEA, "--json"], swarm.remote)).json.reason).toBe("go-ahead");
  expect(box.model.calls).toHaveLength(8);
});

test("every bad message ends in a readable refusal, and the swarm goes on", async ({ box, swarm }) => {
  const { orchestrator } = await swarm.startAll();
  const rejected = {
    kind: [{ kind: "bake" }, "kind: must be forge, discover, "],
    format: [{ format: 2 }, "format: must be 1"],
    long: [{ idea: "x".repeat(20_001) }, "idea: is longer than 20,000 characters"],
    endpoint: [{ endpoint: "http://127.0.0.1:1", output: "../x" }, '"endpoint", "output"'],
    price: [{ models: { judge: { price: 0 } } }, '"price"'],
    both: [{ full: true }, "both lite and full"],
  };
  for (const [id, [fields, reason]] of Object.entries(rejected)) {
    await swarm.publish(forge(id, { maxUsd: 5, ...fields }));
    expect(await swarm.record(id, "finished")).toMatchObject({
      status: "rejected",
      reason: expect.stringContaining(reason),
    });
  }
  const logged = [
    ['{"idea": ', "not valid JSON"],
    [forge("a.b"), "id: must be 1 to 100 letters"],
    [forge(">"), "id: must be 1 to 100 letters"],
    [Uint8Array.of(0xff), "not UTF-8"],
    ["", "idea: is empty"],
    [{ kind: "cancel", id: "nobody" }, "There is no run"],
  ];
  for (const [body, reason] of logged) await Promise.all([saying(orchestrator.process, reason), swarm.publish(body)]);
  expect(box.model.calls).toEqual([]);

  await swarm.publish(forge("good", { maxUsd: 5 }));
  await swarm.publish(forge("good", { kind: "bake" }));
  expect((await swarm.record("good", "finished")).status).toBe("completed");
  expect((await box.run(["runs", "--json"], swarm.remote)).json.total).toBe(7);
  await expect.poll(() => swarm.queued(), PATIENT).toBe(0);

  const stats = (await swarm.client.request("$SRV.STATS.ideasmith-orchestrator", "", { timeout: 30_000 })).json();
  expect(stats).toMatchObject({
    type: "io.nats.micro.v1.stats_response",
    endpoints: [{ num_requests: 14, num_errors: 13 }],
  });
});

test("a task that kills its agent every time pauses its own run, and no other", async ({ box, swarm }) => {
  const agents = await swarm.startAll({ env: { IDEASMITH_LEASE_SECONDS: "1" } });
  let judge = agents.judge;
  box.model.script = async ({ prompt }) => {
    if (!prompt.includes("Poison")) return undefined;
    await kill(judge.process);
    judge = await swarm.start("judge");
    return undefined;
  };
  await swarm.publish(forge("poison", { idea: "Poison", maxUsd: 5 }));
  expect((await swarm.record("poison", "waiting.1")).message).toContain("5 agents stopped while working on intake");
  expect(box.model.calls.length).toBeLessThanOrEqual(5);
  await swarm.publish(forge("good", { maxUsd: 5 }));
  expect((await swarm.record("good", "finished")).status).toBe("completed");
});
