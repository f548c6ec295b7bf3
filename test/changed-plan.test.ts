import { connectOverMcp, IDEA } from "@ideasmith/testkit";
import { expect } from "vitest";
import { clientIn, countByKind } from "./client-fixture.ts";
import { recordsIn, test } from "./fixture.ts";
import { STORED_RUNS } from "./stored-fixture.ts";

/** A forge up to its gauntlet, as if the release that made it had planned one step otherwise. */
async function storeWith(box, change) {
  const { runId } = await (
    await (await clientIn(box)).start({ kind: "forge", idea: IDEA, lite: true, maxCalls: 39 })
  ).result();
  const lines = recordsIn(box).map((record) => `${JSON.stringify(record)}\n`);
  const stored = lines.slice(
    0,
    lines.findIndex((line) => line.includes("gauntlet-critique")),
  );
  box.write(box.journal, stored.map(change).join(""));
  box.model.calls.length = 0;
  return runId;
}

test.for([
  ["input", (line) => (line.includes('"match-2-opening-4"') ? line.replace(/"hash":"\w+"/, '"hash":"another"') : line)],
  ["id", (line) => line.replace('"match-2-opening-4"', '"match-2-first-speech-4"')],
])(
  "with one step's %s changed, the go-ahead names what is asked again, and the rest is reused",
  async ([, change], { box }) => {
    await storeWith(box, change);
    const before = box.read(box.journal);
    const { stderr, exit } = await box.run(["resume"]);
    expect([exit, box.model.calls.length]).toEqual([3, 0]);
    // That opening, and the rebuttal, the verdict, the edit and the final that rest on it.
    const again = { opening: 3, rebuttal: 3, reading: 2, "carry-forward": 2 };
    expect(stderr).toMatch(
      /To ask again: up to 10 stored results.*openings \(3\), rebuttals \(3\), judging \(2\).*\$0\.0\d/,
    );
    expect((await box.resume(["--estimate"])).json).toMatchObject({ calls: 39, redo: { calls: 10 } });

    // As a real model would, this one answers in other words the second time.
    box.model.script = ({ kind, usual }) =>
      kind === "opening" ? { reply: { text: `${usual.text} Or not.` } } : undefined;
    const { json } = await box.resume(["--max-calls", "40"]);
    expect(countByKind(box.model.calls)).toEqual({
      ...again,
      critique: 1,
      "final-amendment": 1,
      "closing-check": 1,
      "numbers-and-test": 1,
      memo: 1,
    });
    expect([json.spend.calls, box.read(box.journal).startsWith(before)]).toEqual([39, true]);
    const notes = recordsIn(box).filter(({ note }) => note?.kind === "match");
    expect(json.rounds).toEqual([1, 2, 3].map((n) => notes.findLast(({ note }) => note.match.match === n).note.match));
    expect(json.rounds[1].exchanges[1].text).toContain("Or not.");
  },
);

test("a resume that names no cap and shows nothing waits for a go-ahead before it asks again", async ({ box }) => {
  const runId = await storeWith(box, (line) => line.replace('"match-2-opening-4"', '"match-2-first-speech-4"'));
  const client = await clientIn(box);
  expect(await (await client.resume(runId)).result()).toMatchObject({ status: "waiting", reason: "go-ahead" });
  expect(box.model.calls).toEqual([]);
  expect(await (await client.resume(runId, { maxCalls: 40, maxUsd: null })).result()).toMatchObject({
    status: "completed",
  });
});

test("an assistant is told what a stopped run would ask again", async ({ box }) => {
  await storeWith(box, (line) => line.replace('"match-2-opening-4"', '"match-2-first-speech-4"'));
  const { content } = await (await connectOverMcp(box, [])).callTool({ name: "status", arguments: {} });
  expect(content[0].text).toContain("To ask again, if it is resumed: up to 10 stored results");
  expect(box.model.calls).toEqual([]);
});

test("a run with a kind of task that no plan has any longer opens, and counts what it spent", async ({ box }) => {
  const { runId, lines } = STORED_RUNS.find(({ kind, end }) => kind === "forge" && end.type === "finished");
  box.write(`.ideasmith/runs/${runId}.jsonl`, lines.join("").replaceAll('"kind":"critique"', '"kind":"gone"'));
  expect((await box.run(["runs", "--json"])).json.runs).toMatchObject([{ status: "completed", spend: { calls: 26 } }]);
});
