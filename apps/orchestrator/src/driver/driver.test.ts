import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fold, spendOf } from "@ideasmith/protocol";
import { plannedCalls, resolveRequest } from "@ideasmith/rubrics";
import { embeddedRuntime, Runs } from "@ideasmith/runtime";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { createOrchestrator } from "../orchestrator.ts";
import { nextAttempt } from "./next-try.ts";

test("a handler that throws after its request has left has made its call, however often the run is resumed", async () => {
  const folder = mkdtempSync(join(tmpdir(), "driver-"));
  const log = pino({ level: "silent" });
  let sent = 0;
  const intake = async (_input, _attempt, _signal, meter) => {
    await meter.beforeRequest();
    sent += 1;
    throw new Error("a bug");
  };
  const policy = { defaultModel: "m", options: {}, priceOf: () => ({ input: 1, output: 1 }) };
  const runtime = embeddedRuntime({
    folder,
    makeFolder() {},
    orchestrator: (stores) => createOrchestrator({ ...stores, policy, log }),
    agents: [{ role: "judge", handlers: { intake } }],
    slots: 1,
    log,
  });
  onTestFinished(() => runtime.close().then(() => rmSync(folder, { recursive: true })));
  const client = new Runs(runtime);
  const id = await client.submit({ kind: "forge", idea: "A shed", maxCalls: 1 });
  let state = await client.follow(id);
  for (const waiting of [1, 2, 3]) {
    await client.decide({ kind: "decide", id, waiting });
    state = await client.follow(id, { answered: waiting });
  }
  expect([sent, state.waiting.reason]).toEqual([1, "cap"]);
  expect(spendOf(state)).toMatchObject({ calls: 1, broken: 1, usd: state.tries.get("intake")[0].queued.worstUsd });
});

test("a try that a replaced driver queued is stale", () => {
  const queued = (task, driver) => ({ type: "queued", task, try: 1, kind: "intake", driver });
  const { tries } = fold("run", [
    { type: "driver", n: 1 },
    queued("a", 1),
    { type: "driver", n: 2 },
    queued("b", 1),
    queued("c", 2),
  ]);
  expect([...tries.values()].map(([{ stale }]) => stale)).toEqual([false, true, false]);
});

test("after a reply is cut off, the next try has more room, and at the most room less effort", () => {
  const cut = { grant: 0, outcome: { status: "invalid", cutOff: true } };
  const after = (count) => nextAttempt({ model: "m", effort: "high" }, Array(count).fill(cut), 0);
  expect([0, 1, 2, 3].map(after).map(({ maxTokens, choice }) => [maxTokens, choice.effort])).toEqual([
    [12_000, "high"],
    [24_000, "high"],
    [32_000, "high"],
    [32_000, "medium"],
  ]);
});

test("a chain's pivots are priced on the writer's model", () => {
  const pivots = plannedCalls(resolveRequest({ kind: "run", sources: "none" })).filter(({ kind }) => kind === "pivots");
  expect(pivots.map(({ seat }) => seat)).toEqual(["contender"]);
});
