import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FORMATS, NO_USAGE } from "@ideasmith/protocol";
import { startBroker } from "@ideasmith/testkit";
import { pino } from "pino";
import { describe, expect, onTestFinished, test } from "vitest";
import { runAgent } from "../packages/runtime/src/agent.ts";
import { FileJournal } from "../packages/runtime/src/embedded/file-journal.ts";
import { MemoryQueue } from "../packages/runtime/src/embedded/memory-queue.ts";
import { historyOf } from "../packages/runtime/src/journal.ts";
import { LiveRun } from "../packages/runtime/src/live-run.ts";
import { meterFor } from "../packages/runtime/src/meter.ts";
import { connectToBroker } from "../packages/runtime/src/nats/broker.ts";
import { NatsJournal } from "../packages/runtime/src/nats/nats-journal.ts";
import { NatsQueue } from "../packages/runtime/src/nats/nats-queue.ts";
import { prepareStreams } from "../packages/runtime/src/nats/streams.ts";

const recordsOf = async (journal, runId) => (await historyOf(journal, runId)).records;

/** `other` is the same journal as another process sees it. */
const runtimes = [
  {
    name: "embedded",
    async open() {
      const folder = mkdtempSync(join(tmpdir(), "stores-"));
      onTestFinished(() => rmSync(folder, { recursive: true }));
      return {
        journal: new FileJournal(folder, () => {}),
        other: new FileJournal(folder, () => {}),
        queue: new MemoryQueue(),
      };
    },
  },
  {
    name: "NATS",
    async open() {
      const server = await startBroker();
      onTestFinished(() => server.close());
      const connect = async () => {
        const broker = await connectToBroker({ url: server.url }, { log: pino({ level: "silent" }) });
        onTestFinished(() => broker.connection.close());
        return broker;
      };
      const broker = await connect();
      await prepareStreams(broker, 30_000);
      return {
        journal: new NatsJournal(broker),
        other: new NatsJournal(await connect()),
        queue: new NatsQueue(broker),
      };
    },
  },
];

const claim = (n, holder = "me") => ({ type: "driver", n, holder });
const attempt = { choice: { model: "m", effort: "low" }, maxTokens: 1, repair: null, holdToLimit: true };
const put = (queue, task, { runId = "run", role = "judge", format = FORMATS.queuedTask } = {}) =>
  queue.put({ runId, role, task, try: 1 }, { format, kind: "intake", input: { idea: task, language: null }, attempt });

function untilTestEnds() {
  const ending = new AbortController();
  onTestFinished(() => ending.abort());
  return ending.signal;
}

describe.each(runtimes)("the $name runtime", ({ open }) => {
  test("keeps the first of two records under one key, and tells each writer the truth", async () => {
    const { journal, other } = await open();
    const won = await Promise.all([journal.record("run", claim(1, "a")), other.record("run", claim(1, "b"))]);
    expect(won.toSorted()).toEqual([false, true]);
    expect(await recordsOf(other, "run")).toMatchObject([{ format: 1, holder: won[0] ? "a" : "b" }]);
    expect([await other.has("run", "driver.1"), await other.has("run", "driver.2")]).toEqual([true, false]);
  });

  test("gives a follower the history first, and then what others write, once each and in order", async () => {
    const { journal, other } = await open();
    await other.record("run", claim(1));
    const seen = [];
    onTestFinished(
      await journal.follow("run", { onRecord: ({ n }) => seen.push(n), onError: (error) => seen.push(error) }),
    );
    expect(seen).toEqual([1]);
    await other.record("run", claim(2));
    await other.record("another", claim(9));
    await journal.record("run", claim(3));
    await other.record("run", claim(4));
    await expect.poll(() => seen, { timeout: 20_000 }).toEqual([1, 2, 3, 4]);
  });

  test("lists runs with the newest first, and refuses an id that is a path or a wildcard", async () => {
    const { journal } = await open();
    for (const id of ["a", "b", "c"]) await journal.record(id, { type: "finished", status: "rejected", reason: "" });
    expect(await journal.list()).toEqual(["c", "b", "a"]);
    for (const id of ["../x", "a.>"]) await expect(journal.record(id, claim(1))).rejects.toThrow("letters, digits");
  });

  test("hands each task once to its own role, first in, first out", async () => {
    const { queue } = await open();
    const signal = untilTestEnds();
    await put(queue, "a");
    await put(queue, "v", { role: "contender" });
    await put(queue, "a");
    await put(queue, "b");
    const taken = [
      await queue.take("judge", signal),
      await queue.take("judge", signal),
      await queue.take("contender", signal),
    ];
    expect(taken.map((delivery) => delivery.read().input.idea)).toEqual(["a", "b", "v"]);
    await Promise.all(taken.map((delivery) => delivery.acknowledge()));
    expect(await queue.take("judge", AbortSignal.timeout(100))).toBeUndefined();
  });

  test("offers a released task again", async () => {
    const { queue } = await open();
    const signal = untilTestEnds();
    await put(queue, "a");
    (await queue.take("judge", signal)).release();
    expect((await queue.take("judge", signal)).address).toEqual({ runId: "run", role: "judge", task: "a", try: 1 });
  });

  test("removes one run whole, and no other", async () => {
    const { journal } = await open();
    for (const id of ["run", "run-2"]) for (const n of [1, 2]) await journal.record(id, claim(n));
    await journal.remove("run");
    expect([await recordsOf(journal, "run"), await recordsOf(journal, "run-2")].map(({ length }) => length)).toEqual([
      0, 2,
    ]);
  });

  test("has agents skip a settled try and a finished run, and record a crash or a task of another format", async () => {
    const { journal, queue } = await open();
    const outcome = { status: "broken", problem: "", model: "m", usage: NO_USAGE };
    await journal.record("run", { type: "result", task: "settled", try: 1, role: "judge", outcome, ms: 0 });
    await journal.record("over", { type: "finished", status: "cancelled", reason: "" });
    await put(queue, "settled");
    await put(queue, "late", { runId: "over" });
    await put(queue, "newer", { format: 99 });
    await put(queue, "older", { format: 1 });
    await put(queue, "fresh");

    const worked = [];
    const intake = async ({ idea }) => {
      worked.push(idea);
      throw new Error("a bug");
    };
    const stop = new AbortController();
    const options = { journal, queue, slots: 1, log: pino({ level: "silent" }), signal: stop.signal };
    const agent = runAgent({ role: "judge", handlers: { intake } }, options);
    const run = await LiveRun.open(journal, "run");
    await run.until(({ keys }) => keys.has("result.judge.fresh.1"));
    run.close();
    stop.abort();
    await agent;
    expect(worked).toEqual(["fresh"]);
    expect((await recordsOf(journal, "run")).at(-3).outcome.problem).toContain("is in format 99");
    expect((await recordsOf(journal, "run")).at(-2).outcome.status).toBe("lost");
    expect((await recordsOf(journal, "run")).at(-1).outcome).toMatchObject({
      status: "blocked",
      problem: expect.stringContaining("a bug"),
    });
  });

  test("lets only one of two agents with the same task send it, until that request is known to be unbilled", async () => {
    const { journal, other } = await open();
    const address = { runId: "run", role: "judge", task: "intake", try: 1 };
    const meters = [meterFor(journal, address), meterFor(other, address)];
    const asked = await Promise.allSettled(meters.map((meter) => meter.beforeRequest()));
    expect(asked.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);

    await meters[asked.findIndex(({ status }) => status === "fulfilled")].unbilled();
    const third = meterFor(other, address);
    await third.beforeRequest();
    await third.unbilled();
    await journal.record("run", { type: "finished", status: "cancelled", reason: "" });
    await expect(third.beforeRequest()).rejects.toThrow("The run ended");
    expect((await recordsOf(journal, "run")).at(-1)).toMatchObject({ type: "unbilled", n: 3 });
  });
});
