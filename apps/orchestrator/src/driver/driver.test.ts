import { createHash, randomBytes } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Criterion, IntentPart, NO_USAGE, notesOf, spendOf } from "@ideasmith/protocol";
import { embeddedRuntime, Runs } from "@ideasmith/runtime";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { createOrchestrator } from "../orchestrator.ts";
import { nextAttempt } from "./next-try.ts";
import { Step } from "./stored-steps.ts";

const FORGE = { kind: "forge", id: "run", idea: "A shed", lite: true, maxCalls: 99 };

/** The driver on a real journal, under agents that answer at once. No reply repeats an earlier one. */
function openRuns(override = {}) {
  const folder = mkdtempSync(join(tmpdir(), "driver-"));
  const calls = [];
  const text = () => `w${randomBytes(4).toString("hex")} w${randomBytes(4).toString("hex")}`;
  const side = (score) => ({
    grounds: text(),
    objection: text(),
    quotes: { top: "", bottom: "" },
    keepsIntent: true,
    scores: Object.fromEntries(Criterion.options.map((name) => [name, score])),
  });
  const intent = (value) => Object.fromEntries(IntentPart.options.map((part) => [part, value]));
  const edit = () => ({ how: "adding", text: text(), change: text() });
  const planned = {
    firstCheck: "",
    what: "",
    withWhom: "",
    counts: "",
    planned: 9,
    pass: 3,
    stop: 1,
    days: 1,
    cost: "",
  };
  const assessment = { verdict: "test", reason: "", sums: "", freeAlternative: "", worthKeeping: "", assumed: "" };
  const outputs = {
    intake: () => ({
      status: "ready",
      name: "Shed",
      language: "English",
      intent: intent(text()),
      questions: [],
      ideas: [],
    }),
    assessment: () => ({ assessment: { ...assessment, advice: [], killers: [], facts: [] } }),
    variant: () => ({ text: text(), rationale: "", selfWeakness: text() }),
    opening: () => ({ text: text() }),
    rebuttal: () => ({ text: text() }),
    reading: () => ({ a: side(4), b: side(2), unanswered: "neither" }),
    "carry-forward": edit,
    critique: ({ criticisms }) => ({
      objection: text(),
      riskiestAssumption: "",
      intent: intent("kept"),
      fates: criticisms.map(() => ({ fate: "open", grounds: "" })),
    }),
    "final-amendment": () => ({ ...edit(), answered: [], openRisks: [], riskiestAssumption: "" }),
    "closing-check": ({ texts }) => ({ best: texts[0], grounds: "" }),
    "numbers-and-test": () => ({ intent: intent("kept"), basis: null, riskiestAssumption: "", test: planned }),
    memo: () => ({
      verdict: { asGiven: "test", asGivenReason: "", best: "test", bestReason: "" },
      memo: {
        advice: [],
        sources: [],
        wrongSums: [],
        givesTest: false,
        keepsIntent: "",
        onDiagnosis: "",
        otherDirections: [],
      },
    }),
  };
  const handlerOf = (kind) => async (input, _attempt, _signal, meter) => {
    await meter.beforeRequest();
    calls.push(kind);
    return {
      status: "ok",
      output: { ...outputs[kind](input), ...(await override[kind]?.(input)) },
      model: "m",
      usage: NO_USAGE,
    };
  };
  const handlers = Object.fromEntries(Object.keys(outputs).map((kind) => [kind, handlerOf(kind)]));
  const log = pino({ level: "silent" });
  const policy = { defaultModel: "m", options: {}, priceOf: () => ({ input: 1, output: 1 }) };
  const runtime = embeddedRuntime({
    ...{ folder, makeFolder() {}, slots: 8, log },
    orchestrator: (stores) => createOrchestrator({ ...stores, policy, log }),
    agents: ["judge", "contender"].map((role) => ({ role, handlers })),
  });
  onTestFinished(() => runtime.close().then(() => rmSync(folder, { recursive: true })));
  const runs = new Runs(runtime);
  const path = join(folder, "run.jsonl");
  return {
    runs,
    calls,
    start: (more) => runs.submit({ ...FORGE, ...more }).then((id) => runs.follow(id)),
    async goOn(more) {
      const { pauses } = await runs.read("run");
      await runs.decide({ kind: "decide", id: "run", waiting: pauses, ...more });
      return runs.follow("run", { answered: pauses });
    },
    /** As if an earlier release had given this task another input, and had been interrupted if `isOpen`. */
    outdate(task, isOpen = false) {
      const records = readFileSync(path, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      const changed = records
        .filter(({ type }) => !(isOpen && type === "waiting"))
        .map(({ crc: _, ...one }) => (one.type === "queued" && one.task === task ? { ...one, hash: "another" } : one));
      writeFileSync(path, changed.map((one) => `${JSON.stringify(one)}\n`).join(""));
    },
  };
}

test("a run stops at its cap, and a higher one takes it to the end with no call made twice", async () => {
  const { calls, start, goOn } = openRuns();
  expect([(await start({ maxCalls: 7 })).waiting.reason, calls.length]).toEqual(["cap", 7]);
  expect([(await goOn({ maxCalls: 29 })).finished.status, calls.length]).toEqual(["completed", 29]);
});

test("a handler that throws after its request has left has made its call, however often the run is resumed", async () => {
  const { calls, start, goOn } = openRuns({ intake: () => Promise.reject(new Error("a bug")) });
  let state = await start({ maxCalls: 1 });
  for (const _ of [1, 2, 3]) state = await goOn();
  expect([calls.length, state.waiting.reason]).toEqual([1, "cap"]);
  expect(spendOf(state)).toMatchObject({ calls: 1, broken: 1, usd: state.tries.get("intake")[0].queued.worstUsd });
});

test("a pause lets the calls in flight finish, starts no other, and can be asked for again", async () => {
  const pause = () => runs.stop("pause", "run");
  const { runs, calls, start, goOn } = openRuns({ variant: pause, critique: pause });
  const paused = await start();
  expect([paused.waiting.reason, calls.length, spendOf(paused).broken]).toEqual(["paused", 6, 0]);
  expect([(await goOn()).waiting.reason, calls.length]).toEqual(["paused", 25]);
  expect([(await goOn()).finished.status, calls.length]).toEqual(["completed", 29]);
});

test("a driver that meets a changed plan by itself asks nothing again before a go-ahead", async () => {
  const { runs, calls, start, goOn, outdate } = openRuns();
  await start({ maxCalls: 6 });
  outdate("variant-2", true);
  // A repeated request makes a driver take the run up, as a swarm's does after an upgrade.
  expect([(await start()).waiting, calls.length]).toMatchObject([{ reason: "go-ahead", estimate: { calls: 30 } }, 6]);
  const { redo } = await runs.plan({ kind: "decide", id: "run", waiting: 1 });
  expect(redo.steps).toEqual([{ label: "writing variants", count: 1 }]);

  const state = await goOn({ maxCalls: 13 });
  expect(notesOf(state, "draw")[0].contenders[1].text).toBe(state.tries.get("variant-2")[1].outcome.output.text);
  expect((await runs.plan({ kind: "decide", id: "run", waiting: 2 })).redo).toBeUndefined();
  expect([spendOf(await goOn({ maxCalls: 99 })).calls, calls.length]).toEqual([30, 30]);
});

test("a pick follows its idea to another place, and is asked for again once that idea is gone", async () => {
  let ideas = ["A shed", "A van"];
  const { start, goOn, outdate } = openRuns({
    intake: ({ idea }) => idea === "Two ideas" && { status: "several", ideas },
  });
  await start({ idea: "Two ideas", maxCalls: 2 });
  await goOn({ pick: 2 });
  ideas = ["A van", "A shed"];
  outdate("intake");
  expect((await goOn({ maxCalls: 3 })).waiting.reason).toBe("cap");
  ideas = ["A boat", "A shed"];
  outdate("intake");
  expect((await goOn({ maxCalls: 9 })).waiting).toMatchObject({ reason: "several", ideas });
});

test("a field that an input lacks leaves its hash as it was, and so does the order of its keys", () => {
  const brief = {
    seed: "s",
    intent: { user: null, problem: null, mechanism: null, price: null },
    constraints: [],
    language: "English",
  };
  const hashOf = (input) => new Step("a", { kind: "opening", input }).hash;
  const stored = createHash("sha256")
    .update(JSON.stringify(["opening", { brief, mine: { text: "a" }, theirs: { text: "b" } }]))
    .digest("hex");
  expect(hashOf({ theirs: { text: "b" }, mine: { text: "a" }, brief: { ...brief, evidence: undefined } })).toBe(
    stored.slice(0, 16),
  );
  expect(hashOf({ brief, mine: { text: "a" }, theirs: { text: "c" } })).not.toBe(stored.slice(0, 16));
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
