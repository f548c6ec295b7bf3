import { dataIn, IDEA } from "@ideasmith/testkit";
import { expect } from "vitest";
import { callsOf, NO_KEY, test } from "./fixture.ts";

const intakeSays = (reply) => (call) => (call.kind === "intake" ? { reply } : undefined);
const VAGUE = { status: "vague", questions: ["For whom is it?"] };

test("without a go-ahead nothing is spent, and the printed command gives it", async ({ box }) => {
  const { exit, json, stderr } = await box.run(["forge", IDEA, "--json", "--max-usd", "4"]);
  expect(exit).toBe(3);
  expect(json).toMatchObject({ status: "waiting", reason: "go-ahead", estimate: { calls: 65 } });
  expect(stderr).toMatch(/Calls: 65[\s\S]*Cost: \$[\d.]+ to \$[\s\S]*Hard cap: 87 calls and \$4.00[\s\S]*--lite/);
  expect((await box.run(["resume"])).exit).toBe(3);
  expect(box.model.calls).toHaveLength(0);

  const command = /ideasmith (resume .*)/.exec(stderr)[1];
  expect(command).toBe(`resume ${json.runId} --max-usd 4 --yes`);
  expect((await box.run(command.split(" "))).exit).toBe(0);
});

test("with no key and no endpoint it explains the choices, and offers the local model with its size", async ({
  box,
}) => {
  const { exit, stderr } = await box.run(["forge", IDEA], { env: NO_KEY });
  expect(exit).toBe(3);
  expect(stderr).toMatch(
    /ANTHROPIC_API_KEY[\s\S]*--endpoint[\s\S]*\(83 MB\) and .* \(1056 MB\)[\s\S]*--model local --yes/,
  );
});

test("a vague idea stops with its questions, and an answer joins the seed", async ({ box }) => {
  box.model.script = intakeSays(VAGUE);
  const stopped = await box.forge();
  expect(stopped.exit).toBe(3);
  expect(stopped.json).toMatchObject({ reason: "vague", questions: VAGUE.questions });
  expect((await box.resume()).exit).toBe(3);
  expect(box.model.calls).toHaveLength(1);

  const { json } = await box.resume(["--answer", "Tenants in Berlin"]);
  expect(json.seed).toBe(`${IDEA}\n\nTenants in Berlin`);
  expect(dataIn(callsOf(box, "variant")[0].prompt, "the founder's idea")).toBe(json.seed);
});

test("--force skips the stop, at the start or afterwards, at no further cost", async ({ box }) => {
  box.model.script = intakeSays(VAGUE);
  expect((await box.forge(["--force"])).json.spend.calls).toBe(29);
  await box.forge();
  expect((await box.resume(["--force"])).json.spend.calls).toBe(29);
});

test("of several ideas the user picks one, and a number that is not there changes nothing", async ({ box }) => {
  box.model.script = intakeSays({ status: "several", ideas: ["A shed", "A van"] });
  expect((await box.forge()).json).toMatchObject({ reason: "several", ideas: ["A shed", "A van"] });
  const wrong = await box.resume(["--pick", "3"]);
  expect([wrong.exit, wrong.stderr]).toEqual([2, expect.stringContaining("from 1 to 2")]);
  expect((await box.resume(["--pick", "2"])).json.seed).toBe("A van");
});

test("a cap of half the calls pauses the run at it, is remembered, and can be raised", async ({ box }) => {
  const paused = await box.forge(["--max-calls", "13"]);
  expect(paused.exit).toBe(3);
  expect(paused.json).toMatchObject({ reason: "cap", spend: { calls: 13 }, enough: { maxCalls: 39 } });
  expect((await box.resume()).json).toMatchObject({ reason: "cap", spend: { calls: 13 } });
  expect((await box.resume(["--max-calls", "14"])).json.spend.calls).toBe(14);
  expect((await box.resume(["--max-calls", "29"])).json.status).toBe("completed");
  expect(box.model.calls).toHaveLength(29);
});

test("a cap in dollars holds even if every reply runs to its token limit", async ({ box }) => {
  box.model.script = ({ body }) => ({ outputTokens: body.max_tokens });
  const { json } = await box.forge(["--max-usd", "1.5"]);
  const billed = box.model.calls.reduce(
    (sum, { prompt, body }) => sum + Math.ceil(prompt.length / 4) * 4 + body.max_tokens * 20,
    0,
  );
  expect(json.reason).toBe("cap");
  expect(json.spend.usd).toBeCloseTo(billed / 1e6, 5);
  expect(json.spend.usd).toBeLessThanOrEqual(1.5);
  expect(json.spend.usd).toBeGreaterThan(1.2);
});

test("a cap too tight for calls side by side still lets them go one after another", async ({ box }) => {
  expect((await box.forge(["--max-usd", "0.55"])).json.status).toBe("completed");
});

test("an unknown price is never zero, and settings can give one", async ({ box }) => {
  const estimate = (...flags) => box.run(["forge", IDEA, "--estimate", "--model", "claude-new", ...flags]);
  expect((await estimate("--json")).json).toMatchObject({ usd: null, maxUsd: null });
  expect((await estimate()).stdout).toContain("the cap is a number of calls");
  expect((await box.forge(["--model", "claude-new"])).json.spend.usd).toBeNull();
  box.write("ideasmith.yaml", "prices:\n  claude-new: { input: 1, output: 5 }\n");
  expect((await estimate("--json")).json.usd.low).toBeGreaterThan(0);
});
