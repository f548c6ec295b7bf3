import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { IDEA, seeded } from "@ideasmith/testkit";
import { expect } from "vitest";
import { gate, holdAt, recordsIn, substanceOf, test } from "./fixture.ts";

const FORGE = ["forge", IDEA, "--lite", "--yes", "--json"];

async function stopAt(box, kind, signal = "SIGKILL") {
  const held = holdAt(box, kind);
  const running = box.start(FORGE);
  await held;
  running.process.kill(signal);
  return running.done;
}

test("killed at 20 random moments, a run ends on the same result and repeats only calls in flight", async ({ box }) => {
  const full = ["forge", IDEA, "--yes", "--json", "--max-calls", "250", "--max-usd", "70"];
  const clean = (await box.run(full)).json;
  rmSync(join(box.folder, ".ideasmith"), { recursive: true });
  const random = seeded("kills");
  const answered = () => recordsIn(box).filter(({ outcome }) => outcome?.status === "ok").length;

  for (let kill = 0; kill < 20; kill++) {
    const settled = kill === 0 ? 0 : answered();
    const accepted = new Set(kill === 0 ? [] : recordsIn(box).map(({ outcome }) => outcome?.output?.text));
    box.model.calls.length = 0;
    // A few calls are answered and the rest hang, so the run cannot end before its last kill.
    const answers = Math.min(1 + Math.floor(random() * 5), Math.floor((64 - settled) / (20 - kill)));
    const doomed = gate();
    box.model.script = () => {
      if (box.model.calls.length >= answers) doomed.open();
      return box.model.calls.length > answers ? new Promise(() => {}) : undefined;
    };
    const running = box.start(kill === 0 ? full : ["resume", "--yes"]);
    await doomed.opened;
    await setTimeout(random() * 60);
    running.process.kill("SIGKILL");
    expect((await running.done).exit).toBeNull();
    expect(box.model.calls.filter(({ usual }) => usual.text && accepted.has(usual.text))).toEqual([]);
  }

  const settled = answered();
  box.model.calls.length = 0;
  box.model.script = () => undefined;
  const { json } = await box.resume();
  expect(box.model.calls).toHaveLength(65 - settled);
  expect(substanceOf(json)).toEqual(substanceOf(clean));
  expect(json.spend).toMatchObject({ calls: 65 + json.spend.broken, outputTokens: clean.spend.outputTokens });
  expect(json.spend.usd - json.spend.reservedUsd).toBeCloseTo(clean.spend.usd, 5);
});

test("a process that dies just before the end leaves only the missing call to make", async ({ box }) => {
  await stopAt(box, "memo");
  expect((await box.run(["runs", "--json"])).json.runs).toMatchObject([
    { status: "interrupted", spend: { calls: 29, broken: 1 } },
  ]);
  expect((await box.resume()).json.status).toBe("completed");
  expect(box.model.calls.slice(29).map(({ kind }) => kind)).toEqual(["memo"]);
});

test("Ctrl-C exits 130 with one document and the command that resumes", async ({ box }) => {
  const { exit, json, stderr } = await stopAt(box, "critique", "SIGINT");
  expect([exit, json.status]).toEqual([130, "interrupted"]);
  const command = /ideasmith (resume .*)/.exec(stderr)[1];
  expect(command).toContain(json.runId);
  expect((await box.run([...command.split(" "), "--json"])).json.spend).toMatchObject({ calls: 30, broken: 1 });
});

test("a journal with a torn last line opens and resumes", async ({ box }) => {
  await stopAt(box, "closing-check");
  box.write(box.journal, `${box.read(box.journal)}{"type":"result","format":1,"at":"20`);
  expect((await box.run(["show"])).stdout).toContain("interrupted");
  expect((await box.resume()).json.status).toBe("completed");
  expect((await box.run(["show", "--json"])).json.spend.calls).toBe(30);
});

test("of two resumes at once, one is refused and nothing is paid twice", async ({ box }) => {
  await stopAt(box, "critique");
  box.model.calls.length = 0;
  const refused = gate();
  box.model.script = () => refused.opened;
  const both = [box.resume(), box.resume()];
  const first = await Promise.race(both);
  expect([first.exit, first.stderr]).toEqual([1, expect.stringContaining("Another process is working on run")]);
  refused.open();
  expect((await Promise.all(both)).map(({ exit }) => exit).sort()).toEqual([0, 1]);
  expect(box.model.calls).toHaveLength(5);
});

test("cancel ends a run that another process drives, for good", async ({ box }) => {
  const held = holdAt(box, "critique");
  const running = box.start(FORGE);
  await held;
  const [{ runId, status }] = (await box.run(["runs", "--json"])).json.runs;
  expect(status).toBe("running");
  expect((await box.run(["cancel", runId])).exit).toBe(0);
  expect((await running.done).json).toMatchObject({ runId, status: "cancelled" });
  expect((await box.resume()).json.status).toBe("cancelled");
  expect(box.model.calls).toHaveLength(25);
});

test("a journal from a newer version is refused by name, and hides no other run", async ({ box }) => {
  await box.forge();
  box.write(".ideasmith/runs/newer.jsonl", '{"type":"requested","format":99}\n');
  expect((await box.run(["show", "newer"])).stderr).toMatch(/newer.jsonl is in format 99.*\nUpgrade/);
  expect((await box.run(["runs", "--json"])).json.runs.map(({ status }) => status).sort()).toEqual([
    "completed",
    "unreadable",
  ]);
});
