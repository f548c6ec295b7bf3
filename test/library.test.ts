import { InputError } from "@ideasmith/protocol";
import { IDEA } from "@ideasmith/testkit";
import { expect } from "vitest";
import { clientIn } from "./client-fixture.ts";
import { gate, holdAt, NO_KEY, test } from "./fixture.ts";

const FORGE = { kind: "forge", idea: IDEA, mode: "lite" };

test("the estimate and the result are the documents that the command prints", async ({ box }) => {
  box.write("ideasmith.yaml", "forge: { constraints: [No app] }");
  const client = await clientIn(box);
  const estimate = await client.estimate(FORGE);
  expect(estimate).toEqual((await box.forge(["--estimate"])).json);
  const report = await (await client.start({ ...FORGE, maxUsd: estimate.maxUsd })).result();
  expect([report, report.constraints]).toEqual([(await box.run(["show", "--json"])).json, ["No app"]]);
});

test.for([
  [{ ...FORGE }, { code: "no-cap" }],
  [{ ...FORGE, maxUsd: null }, { code: "no-cap" }],
  [
    { ...FORGE, maxUsd: -1 },
    { code: "bad-field", field: "maxUsd" },
  ],
  [
    { ...FORGE, kind: "froge", maxUsd: 1 },
    { code: "bad-field", field: "kind" },
  ],
  [
    { ...FORGE, lit: true, maxUsd: 1 },
    { code: "bad-field", field: "lit" },
  ],
  [
    { kind: "forge", maxUsd: 1 },
    { code: "bad-field", field: "idea" },
  ],
  [
    { kind: "forge", idea: "tool-shed", maxUsd: 1 },
    { code: "bad-field", field: "idea" },
  ],
  [
    { kind: "forge", slug: "shed", maxUsd: 1 },
    { code: "unknown-idea", name: "shed" },
  ],
  [
    { kind: "forge", file: "no.md", maxUsd: 1 },
    { code: "bad-file", file: "no.md" },
  ],
  [
    { kind: "forge", from: "nothing", maxUsd: 1 },
    { code: "unknown-run", runId: "nothing" },
  ],
  [
    { ...FORGE, model: "claude-unpriced", maxUsd: 1 },
    { code: "unpriced-model", model: "claude-unpriced" },
  ],
  [{ ...FORGE, maxCalls: 9 }, { code: "no-model" }, NO_KEY],
  [null, { code: "bad-request" }],
])("%j is refused as %j, and nothing is spent or stored", async ([request, problem, env], { box }) => {
  const client = await clientIn(box, { env });
  const error = await client.start(request).catch((refusal) => refusal);
  expect([error instanceof InputError, error.code, error.problem]).toMatchObject([true, problem.code, problem]);
  expect([box.model.calls, (await client.runs.list()).total]).toEqual([[], 0]);
});

test("on a model with no price, the estimate's null cap in dollars leaves the cap to the calls", async ({ box }) => {
  const client = await clientIn(box, { model: "claude-unpriced" });
  const run = await client.start({ ...FORGE, maxUsd: (await client.estimate(FORGE)).maxUsd });
  expect([(await run.result()).status, (await client.runs.read()).state.terms.cap]).toEqual([
    "completed",
    { maxCalls: 39, maxUsd: null },
  ]);
});

test("a run pauses, resumes and answers a question, and a listener that throws stops nothing", async ({ box }) => {
  const client = await clientIn(box);
  const [reached, held] = [gate(), gate()];
  box.model.script = ({ kind, prompt }) => {
    if (kind === "intake" && !prompt.includes("Tenants"))
      return { reply: { status: "vague", questions: ["For whom?"] } };
    if (kind === "critique") reached.open();
    return kind === "critique" ? held.opened : undefined;
  };
  const { runId, reason, questions } = await (await client.start({ ...FORGE, maxUsd: 5 })).result();
  expect([reason, questions, (await (await client.resume(runId)).result()).reason]).toEqual([
    "vague",
    ["For whom?"],
    "vague",
  ]);
  const run = await client.resume(runId, { answer: "Tenants" });
  run.onProgress(() => JSON.parse("a bug"));
  await reached.opened;
  const pausing = client.pause(runId);
  await expect.poll(() => box.read(box.journal), { timeout: 20_000 }).toContain('"type":"pause"');
  held.open();
  expect([await pausing, await run.result()]).toMatchObject([
    { reason: "paused", spend: { calls: 26, broken: 0 } },
    { reason: "paused" },
  ]);
  expect((await box.resume()).json).toMatchObject({ status: "completed", spend: { calls: 30 } });
});

test.for([{ maxUsd: 1 }, { cwd: "no-such-folder" }])("a client with %j is refused", async (options, { box }) => {
  const problem = { code: "bad-field", field: Object.keys(options)[0] };
  await expect(clientIn(box, options)).rejects.toMatchObject({ name: "InputError", problem });
});

test("pruning keeps the last 30 days, unless it is told otherwise", async ({ box }) => {
  const client = await clientIn(box);
  const { runId } = await (await client.start({ ...FORGE, maxUsd: 5 })).result();
  expect([(await client.runs.prune()).removed, (await client.runs.prune(0)).removed]).toEqual([[], [runId]]);
});

test.for(["close", "signal"])(
  "a client's %s interrupts its run, and another client takes it up",
  async (way, { box }) => {
    const stop = new AbortController();
    const client = await clientIn(box, { signal: stop.signal });
    const held = holdAt(box, "critique");
    const run = await client.start({ ...FORGE, maxUsd: 5 });
    await held;
    if (way === "signal") stop.abort();
    else await client.close();
    await expect(run.result()).rejects.toMatchObject({ code: "closed" });
    const other = await clientIn(box);
    await expect.poll(async () => (await other.runs.read()).summary.status, { timeout: 20_000 }).toBe("interrupted");
    expect((await (await other.follow(run.id)).result()).status).toBe("interrupted");
    expect(await (await other.resume(run.id)).result()).toMatchObject({ status: "completed", spend: { calls: 30 } });
  },
);

test("a request that is repeated under its id is one run, whether it is going or done", async ({ box }) => {
  const client = await clientIn(box);
  const start = async () => (await client.start({ ...FORGE, id: "shed-1", maxUsd: 5 })).result();
  const [first, second] = await Promise.all([start(), start()]);
  expect([second, await start(), box.model.calls.length]).toEqual([first, first, 29]);
});

test("a follower hears that the run's driver has gone", async ({ box }) => {
  const [driver, follower] = [await clientIn(box), await clientIn(box)];
  const held = holdAt(box, "critique");
  const { id } = await driver.start({ ...FORGE, maxUsd: 5 });
  await held;
  const followed = await follower.follow(id);
  await driver.close();
  expect((await followed.result()).status).toBe("interrupted");
});
