import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connectOverMcp, IDEA, ROOT, startView } from "@ideasmith/testkit";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { holdAt, NO_KEY, recordsIn, test } from "./fixture.ts";
import { expectExampleToForge } from "./installed-library.ts";

const prefix = mkdtempSync(join(tmpdir(), "ideasmith-installed-"));
const program = [join(prefix, "node_modules/.bin/ideasmith")];

beforeAll(() => {
  const npm = (cwd, ...args) =>
    execFileSync("npm", [...args, "--silent", "--ignore-scripts"], { cwd, encoding: "utf8" });
  const tarball = npm(ROOT, "pack", "--pack-destination", prefix).trim();
  writeFileSync(join(prefix, "package.json"), "{}");
  npm(prefix, "install", "--offline", "--no-audit", "--prefix", prefix, `./${tarball}`);
});
afterAll(() => rmSync(prefix, { recursive: true }));

test("the packed command forges and serves its page outside the checkout, with no other package installed", async ({
  box,
}) => {
  expect(readdirSync(join(prefix, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["ideasmith"]);
  expect((await box.forge([], { program })).json.status).toBe("completed");
  const { origin } = await startView(box, [], { program });
  expect(await (await fetch(`${origin}/api/runs/~example/html`)).text()).toContain("Your idea as given");
});

test("a TypeScript program type-checks against the packed library, and forges through it", ({ box }) =>
  expectExampleToForge(box, prefix));

/** The client reports any line on stdout that is not the protocol's. */
async function assistant(box, flags = [], env = {}) {
  const client = await connectOverMcp(box, ["--sources", "hackernews", ...flags], { program, env });
  const faults = [];
  client.onerror = (error) => faults.push(error);
  onTestFinished(() => expect(faults).toEqual([]));
  const call = async (name, args = {}, options = {}) => {
    const { content, structuredContent, isError } = await client.callTool({ name, arguments: args }, undefined, {
      timeout: 120_000,
      ...options,
    });
    return { ...structuredContent, text: content[0].text, isError };
  };
  return { client, call };
}

test("an assistant estimates, forges with progress, diagnoses and discovers, and gets short answers with paths", async ({
  box,
}) => {
  const { client, call } = await assistant(box);
  const { tools } = await client.listTools();
  expect(tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name)).toEqual([
    "estimate",
    "status",
    "result",
  ]);
  const { calls, maxUsd } = await call("estimate", { idea: IDEA, lite: true });
  expect(box.model.calls).toEqual([]);

  const progress = [];
  const forged = await call(
    "forge",
    { idea: IDEA, lite: true, maxUsd },
    { onprogress: (one) => progress.push(one.progress) },
  );
  expect([forged.status, forged.spend.calls, progress.slice(0, 3)]).toEqual(["completed", calls, [1, 2, 3]]);
  expect(readFileSync(forged.files[0], "utf8")).toContain("The bracket");
  expect(forged.text).toContain(forged.files[0]);
  expect((await call("result", { runId: forged.runId })).text).toBe(forged.text);
  expect((await call("status")).text).not.toContain("What to do now");

  for (const [name, args] of [
    ["diagnose", { idea: IDEA }],
    ["discover", { focus: ["plumbers"] }],
  ]) {
    const { status, text, files } = await call(name, { ...args, maxUsd: 20 });
    expect([status, text.length < 8_100, readFileSync(files[0]).length > 0]).toEqual(["completed", true, true]);
  }
});

test("an assistant cannot spend with no cap, past the user's ceiling, or on a model that nobody chose", async ({
  box,
}) => {
  const { call } = await assistant(box, ["--max-usd", "3"]);
  const refusals = [
    [await call("forge", { idea: IDEA }), "without a cap"],
    [await call("discover"), "without a cap"],
    [await call("forge", { idea: IDEA, maxUsd: 3.5 }), "above 3"],
    [await call("forge", { idea: " ", maxUsd: 1 }), "is empty"],
    [await call("result", { runId: "nothing" }), "There is no run"],
    [await (await assistant(box, [], NO_KEY)).call("forge", { idea: IDEA, maxCalls: 99 }), "No model is set up"],
  ];
  for (const [answer, why] of refusals)
    expect(answer).toMatchObject({ isError: true, text: expect.stringContaining(why) });
  expect(box.model.calls).toEqual([]);
});

test("a run stops at an assistant's cap, outlives a call that is broken off, and can be cancelled", async ({ box }) => {
  const { call } = await assistant(box, ["--max-usd", "4"]);
  expect(await call("estimate", { idea: IDEA })).toMatchObject({
    maxUsd: 4,
    text: expect.stringContaining("at most maxUsd 4"),
  });
  const { runId, reason } = await call("forge", { idea: IDEA, lite: true, maxCalls: 5, maxUsd: 3 });
  expect([reason, box.model.calls.length <= 5]).toEqual(["cap", true]);

  const impatience = new AbortController();
  holdAt(box, "critique").then(() => impatience.abort());
  await expect(call("resume", { runId, maxCalls: 60 }, { signal: impatience.signal })).rejects.toThrow();
  expect((await call("status", { runId })).status).toBe("running");
  expect(recordsIn(box).find(({ type }) => type === "decision").terms.cap).toEqual({ maxCalls: 60, maxUsd: 3 });
  expect((await call("resume", { runId, maxCalls: 10 })).text).toContain("going on already");
  expect((await call("cancel", { runId })).status).toBe("cancelled");
});
