import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { NO_USAGE } from "@ideasmith/protocol";
import { pino } from "pino";
import { describe, expect, onTestFinished, test } from "vitest";
import { runAgent } from "./agent.ts";
import { FileJournal } from "./embedded/file-journal.ts";
import { MemoryQueue } from "./embedded/memory-queue.ts";
import { recordsOf } from "./journal.ts";
import { LiveRun } from "./live-run.ts";

/** `other` is the same journal as another process sees it. */
const homes = [
  {
    name: "embedded",
    async open() {
      const folder = mkdtempSync(join(tmpdir(), "stores-"));
      onTestFinished(() => rmSync(folder, { recursive: true }));
      return { journal: new FileJournal(folder), other: new FileJournal(folder), queue: new MemoryQueue() };
    },
  },
];

const claim = (n, holder = "me") => ({ type: "driver", n, holder });
const ticket = (task, fields = {}) => ({
  format: 1,
  runId: "run",
  task,
  try: 1,
  kind: "intake",
  hash: "h",
  input: { idea: task, language: null },
  attempt: { choice: { model: "m", effort: "low" }, maxTokens: 1, repair: null, holdToLimit: true },
  ...fields,
});

function untilTestEnds() {
  const ending = new AbortController();
  onTestFinished(() => ending.abort());
  return ending.signal;
}

describe.each(homes)("the $name home", ({ open }) => {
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

  test("hands each ticket once to its own role, first in, first out", async () => {
    const { queue } = await open();
    const signal = untilTestEnds();
    for (const one of [ticket("a"), ticket("v", { kind: "variant" }), ticket("a"), ticket("b")]) await queue.put(one);
    const taken = [
      await queue.take("judge", signal),
      await queue.take("judge", signal),
      await queue.take("contender", signal),
    ];
    expect(taken.map((delivery) => delivery.ticket.task)).toEqual(["a", "b", "v"]);
    await Promise.all(taken.map((delivery) => delivery.acknowledge()));
    expect(await queue.take("judge", AbortSignal.timeout(100))).toBeUndefined();
  });

  test("has agents skip a settled try and a finished run, and record a handler's crash", async () => {
    const { journal, queue } = await open();
    const outcome = { status: "broken", problem: "", model: "m", usage: NO_USAGE };
    await journal.record("run", { type: "result", task: "settled", try: 1, kind: "intake", hash: "h", outcome, ms: 0 });
    await journal.record("over", { type: "finished", status: "cancelled", reason: "" });
    for (const one of [ticket("settled"), ticket("late", { runId: "over" }), ticket("fresh")]) await queue.put(one);

    const worked = [];
    const intake = async ({ idea }) => {
      worked.push(idea);
      throw new Error("a bug");
    };
    const stop = new AbortController();
    const workplace = { journal, queue, slots: 1, log: pino({ level: "silent" }), signal: stop.signal };
    const agent = runAgent({ role: "judge", handlers: { intake } }, workplace);
    const run = await LiveRun.open(journal, "run");
    await run.until(({ keys }) => keys.has("result.judge.fresh.1"));
    run.close();
    stop.abort();
    await agent;
    expect(worked).toEqual(["fresh"]);
    expect((await recordsOf(journal, "run")).at(-1).outcome).toMatchObject({
      status: "blocked",
      problem: expect.stringContaining("a bug"),
    });
  });
});
