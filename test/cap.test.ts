import { setTimeout } from "node:timers/promises";
import { IDEA, kill, saying, seeded } from "@ideasmith/testkit";
import { describe, expect } from "vitest";
import { furnish } from "./discovery-fixture.ts";
import { callsOf, gate, holdAt, NO_KEY } from "./fixture.ts";
import { PATIENT, test } from "./swarm-fixture.ts";

const never = () => new Promise(() => {});
const FORGE = ["forge", IDEA, "--yes", "--json"];

/** What Opus would bill: 4 and 20 dollars for a million tokens, and a call that was never answered at its token limit. */
const billed = (calls) =>
  calls.reduce((usd, { prompt, usual, body, endedAt }) => {
    const output = endedAt === undefined ? body.max_tokens : Math.ceil(JSON.stringify(usual).length / 4);
    return usd + (Math.ceil(prompt.length / 4) * 4 + output * 20) / 1e6;
  }, 0);

function expectWithin(cap, spend, calls) {
  expect(calls.length).toBeLessThanOrEqual(spend.calls);
  expect(spend.calls).toBeLessThanOrEqual(cap.maxCalls);
  expect(billed(calls)).toBeLessThanOrEqual(spend.usd + 1e-6);
  expect(spend.usd).toBeLessThanOrEqual(cap.maxUsd);
}

/** Answers a few more calls and leaves the rest hanging. Resolves a moment after the first of those has come. */
function answerSome(box, random) {
  const hanging = gate();
  let answers = Math.floor(random() * 7);
  const delay = random() * 40;
  box.model.script = () => {
    if (answers-- > 0) return undefined;
    hanging.open();
    return never();
  };
  return hanging.opened.then(() => setTimeout(delay));
}

const capFrom = (random) => ({
  maxCalls: 6 + Math.floor(random() * 34),
  maxUsd: Math.round(100 + random() * 600) / 100,
});

describe("interrupted at random moments under a random cap, a run sends no more than the cap and reports all it sent", () => {
  test.for([1, 2, 3, 4])("embedded, seed %i", async (seed, { box }) => {
    const random = seeded(`embedded ${seed}`);
    const cap = capFrom(random);
    const shown = async () => (await box.run(["show", "--json"])).json;
    let args = [...FORGE, "--max-calls", `${cap.maxCalls}`, "--max-usd", `${cap.maxUsd}`];
    for (const how of ["SIGKILL", "SIGINT", "SIGKILL", "SIGINT", "cancel"].slice(seed - 1)) {
      const moment = answerSome(box, random);
      const running = box.start(args);
      await Promise.race([moment, running.done]);
      if (how === "cancel") await box.run(["cancel", (await shown()).runId]);
      else running.process.kill(how);
      await running.done;
      expectWithin(cap, (await shown()).spend, box.model.calls);
      args = ["resume", "--yes"];
    }
    expect(box.model.calls.some(({ endedAt }) => endedAt === undefined)).toBe(true);
  });

  test("on NATS, with two of each agent and six runs", async ({ box, swarm }) => {
    const random = seeded("swarm");
    const roles = ["orchestrator", "contender", "judge", "orchestrator", "contender", "judge"];
    const agents = await Promise.all(roles.map((role) => swarm.start(role)));
    const runs = Array.from({ length: 6 }, (_, n) => ({
      id: `run-${n}`,
      idea: `${IDEA} (mark ${n})`,
      ...capFrom(random),
    }));
    // A call hangs only for as long as its agent lives, and then for ever.
    let isHolding = true;
    const released = gate();
    box.model.script = ({ id, time }) => (isHolding && seeded(`${id}/${time}`)() < 0.3 ? released.opened : undefined);
    for (const run of runs) await swarm.publish(run);

    for (const [step, victim] of [1, 2, 0, 4, 5, 3, 1, 4].entries()) {
      await setTimeout(200 + random() * 400);
      if (step % 3 === 2) {
        await swarm.publish({ kind: "cancel", id: runs[step % 6].id });
        // An agent that is told to stop finishes its calls first.
        agents[victim].process.kill("SIGINT");
      } else await kill(agents[victim].process);
      agents[victim] = await swarm.start(roles[victim]);
    }
    isHolding = false;
    released.open();
    const listed = async () => (await box.run(["runs", "--json"], swarm.remote)).json.runs;
    await expect.poll(async () => (await listed()).filter(({ status }) => status === "running"), PATIENT).toEqual([]);
    await expect.poll(() => swarm.queued(), PATIENT).toBe(0);

    const ended = await listed();
    for (const [n, run] of runs.entries()) {
      const calls = box.model.calls.filter(({ prompt }) => prompt.includes(`(mark ${n})`));
      expectWithin(run, ended.find(({ runId }) => runId === run.id).spend, calls);
    }
    expect(ended.some(({ spend }) => spend.broken > 0)).toBe(true);
  });
});

async function holdEight(box, args) {
  box.model.script = ({ kind }) => (["intake", "assessment"].includes(kind) ? undefined : never());
  const running = box.start(args);
  await expect.poll(() => box.model.calls.length, PATIENT).toBe(10);
  return running;
}

test("five interruptions under a cap of 12 calls send 12, and the pause says what is not confirmed", async ({
  box,
}) => {
  const first = await holdEight(box, [...FORGE, "--max-calls", "12"]);
  await kill(first.process);
  const second = box.start(["resume", "--yes"]);
  await expect.poll(() => box.model.calls.length, PATIENT).toBe(12);
  await kill(second.process);
  for (let more = 0; more < 3; more++) {
    const { exit, json, stderr } = await box.resume();
    expect([exit, json.reason, json.spend.calls, box.model.calls.length]).toEqual([3, "cap", 12, 12]);
    expect(stderr).toMatch(
      /12 calls, up to \$2\.\d\d\. No reply has been seen for 10 calls\. Of the cost, \$0.01 is confirmed/,
    );
  }
});

test("cancel with eight calls in flight reports ten", async ({ box }) => {
  await holdEight(box, FORGE);
  const [{ runId }] = (await box.run(["runs", "--json"])).json.runs;
  expect((await box.run(["cancel", runId])).stdout).toContain("Spent: 10 calls, up to $");
});

test.for([
  { job: "a full forge", args: FORGE, inFlight: 8 },
  { job: "a short diagnosis", args: ["diagnose", "shed", "--sources", "none", "--yes", "--json"], inFlight: 6 },
])("the default cap lets $job be interrupted at its widest, and finish", async ({ args, inFlight }, { box }) => {
  const scores = {
    demand: 30,
    competition: 30,
    monetization: 30,
    distribution: 30,
    retention: 30,
    founder_market_fit: 30,
  };
  box.write("memory/ideas/shed/scores.json", JSON.stringify({ dimension_scores: scores }));
  box.model.script = ({ kind }) => (["intake", "assessment"].includes(kind) ? undefined : never());
  const running = box.start(args);
  await expect.poll(() => box.model.calls.filter(({ endedAt }) => !endedAt).length, PATIENT).toBe(inFlight);
  await kill(running.process);
  box.model.script = () => ({ outputTokens: 2_800 });
  expect((await box.resume()).json).toMatchObject({ status: "completed", spend: { broken: inFlight } });
});

test("a run that is killed while it waits out a 429 has spent nothing", async ({ box }) => {
  box.model.script = () => ({ status: 429, retryAfter: 100 });
  const running = box.start(FORGE);
  await saying(running.process, "Waiting 100 s");
  await kill(running.process);
  expect((await box.run(["show", "--json"])).json.spend).toMatchObject({ calls: 0, usd: 0 });
});

test("calls that were only queued are not sent past a cap that resume lowers", async ({ box }) => {
  const held = holdAt(box, "variant");
  const running = box.start(FORGE, { env: { IDEASMITH_SLOTS: "1" } });
  await held;
  await kill(running.process);
  expect((await box.resume(["--max-calls", "4"])).json).toMatchObject({ reason: "cap", spend: { calls: 4 } });
  expect(box.model.calls).toHaveLength(4);
});

test("a cap in dollars is refused on a model with no price, however either is given", async ({ box }) => {
  const endpoint = ["--endpoint", box.model.url, "--model", "mystery"];
  const expectRefusal = ({ exit, stderr }) =>
    expect([exit, stderr]).toEqual([2, expect.stringMatching(/no known price[\s\S]*"prices"[\s\S]*--max-calls/)]);
  expectRefusal(await box.forge([...endpoint, "--max-usd", "0.5"]));
  expectRefusal(await box.forge(endpoint, { env: { IDEASMITH_MAX_USD: "0.5" } }));
  furnish(box);
  expectRefusal(
    await box.run(["watch", "--once", "--yes", "--monthly-usd", "9", "--monthly-calls", "99", ...endpoint]),
  );
  expect(box.model.calls).toEqual([]);

  await box.forge(["--max-calls", "1", "--max-usd", "0.5"]);
  expectRefusal(await box.resume(endpoint));
  const { json, stderr } = await box.resume([...endpoint, "--max-calls", "5"], { env: NO_KEY });
  expect([json.spend.calls, stderr]).toEqual([5, expect.stringContaining("Hard cap: 5 calls\n")]);
  expect((await box.resume(["--model", "claude-opus-5-6", "--max-usd", "9"])).stderr).toContain("had no known price");
});

test("a batch's cap holds when ideas are added and the command is given again", async ({ box }) => {
  box.model.script = () => ({ outputTokens: 2_400 });
  const each = (...ideas) => {
    box.write("ideas.txt", ideas.map((idea) => `${IDEA} in ${idea}`).join("\n"));
    return box.run(["forge", "--each", "ideas.txt", "--lite", "--yes", "--json", "--max-usd", "4"]);
  };
  expect((await each("Rome", "Oslo")).json.reason).toBe("2 of 2 completed");
  const { json, stderr } = await each("Rome", "Oslo", "Bern", "Riga");
  expect([json.reason, stderr]).toEqual(["2 of 4 completed", expect.stringMatching(/Hard cap: \d+ calls and \$4.00/)]);
  expect(json.spend.calls).toBe(box.model.calls.length);
  expect(json.spend.usd).toBeGreaterThan(3);
  expect(json.spend.usd).toBeLessThanOrEqual(4);
});

test("a batch that is given again runs the item that was cancelled, and counts what that had spent", async ({
  box,
}) => {
  box.write("ideas.txt", IDEA);
  const each = (...flags) => box.run(["forge", "--each", "ideas.txt", "--lite", "--yes", "--json", ...flags]);
  await box.run(["cancel", (await each("--max-calls", "5")).json.runs[0].runId]);
  expect((await each("--max-calls", "33")).json).toMatchObject({ status: "waiting", spend: { calls: 33 } });
  expect((await each("--max-calls", "34")).json).toMatchObject({ status: "completed", spend: { calls: 34 } });
  expect(callsOf(box, "intake")).toHaveLength(2);
});
