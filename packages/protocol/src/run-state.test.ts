import { expect, test } from "vitest";
import { z } from "zod";
import { spendOf } from "./account.ts";
import { parseStored } from "./format.ts";
import { keyOf } from "./records.ts";
import { answeredTries, apply, fold, isAtRest, pauseRequest, skipNoteId } from "./run-state.ts";

const queued = (task, more) => ({
  type: "queued",
  task,
  try: 1,
  kind: "intake",
  attempt: {},
  worstUsd: 1,
  price: {},
  ...more,
});
const result = (task, role, status = "ok") => ({
  type: "result",
  task,
  try: 1,
  role,
  outcome: { status, usage: null },
});
const note = (id, text, revision) => ({ type: "note", id, revision, note: { kind: "skipped", problem: text } });

test("the first record under a key counts", () => {
  const { tries } = fold("run", [queued("a"), result("a", "judge", "broken"), result("a", "judge"), queued("a")]);
  expect(tries.get("a")).toMatchObject([{ outcome: { status: "broken" } }]);
});

test.for([
  [{ role: "contender", kind: "unheard-of" }, "contender"],
  [{ kind: "variant" }, "contender"],
  [{ kind: "reading" }, "judge"],
  [{ kind: "lookup", attempt: null }, "research"],
])("a try queued as %j takes a result only from the %s", ([fields, own]) => {
  const counts = (role) => answeredTries(fold("run", [queued("a", fields), result("a", role)])).length > 0;
  expect(["contender", "judge", "research"].filter(counts)).toEqual([own]);
});

test("a try that a replaced driver queued is stale", () => {
  const driver = (n) => ({ type: "driver", n });
  const { tries } = fold("run", [
    driver(1),
    queued("a", { driver: 1 }),
    driver(2),
    queued("b", { driver: 1 }),
    queued("c", { driver: 2 }),
  ]);
  expect([...tries.values()].map(([{ stale }]) => stale)).toEqual([false, true, false]);
});

test("a result whose try is not known counts in the spend, and joins its try once that is queued", () => {
  const state = fold("run", [queued("a"), result("b", "judge")]);
  expect([spendOf(state).calls, answeredTries(state).length]).toEqual([1, 0]);
  apply(state, queued("b"));
  expect([spendOf(state).calls, answeredTries(state).length]).toEqual([1, 1]);
});

test("a revision replaces its note, and a step that is asked for again is no longer skipped", () => {
  const state = fold("run", [
    note("n", "first"),
    note("n", "rival"),
    note("n", "revised", 1),
    note(skipNoteId("a"), ""),
  ]);
  expect([state.notes.get("n").problem, state.noted.get("n"), state.notes.size]).toEqual(["revised", 2, 2]);
  apply(state, queued("a"));
  expect([...state.notes.keys()]).toEqual(["n"]);
});

test("a decision ends the wait, keeps the reply with its question, and spends a request to pause", () => {
  const question = { type: "waiting", n: 1, reason: "vague", about: "intake" };
  const state = fold("run", [question]);
  apply(state, pauseRequest(state));
  expect([isAtRest(state), state.keys.has(keyOf(pauseRequest(state)))]).toEqual([true, true]);
  apply(state, { type: "decision", n: 1, terms: {}, reply: { answer: "Vets." }, outdated: ["queued.a.1"] });
  expect([isAtRest(state), state.keys.has(keyOf(pauseRequest(state)))]).toEqual([false, false]);
  expect([state.replies.get("intake"), [...state.outdated]]).toEqual([
    { question, reply: { answer: "Vets." } },
    ["queued.a.1"],
  ]);
});

test("each store is refused by name only past its own format", () => {
  const open = (store, format) => () => parseStored(store, z.never(), { format }, "It");
  expect(open("journal", 2)).toThrow("It is in format 2, and this version reads up to 1.");
  expect(open("history", 2)).toThrow("It cannot be read");
  expect(open("history", 3)).toThrow("reads up to 2");
});
