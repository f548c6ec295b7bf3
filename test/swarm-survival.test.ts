import { IDEA, runChaos, saying } from "@ideasmith/testkit";
import { expect } from "vitest";
import { gate } from "./fixture.ts";
import { PATIENT, test } from "./swarm-fixture.ts";

const FORGE = { id: "run", idea: IDEA, mode: "lite", maxUsd: 5 };

/** Holds every call of this kind until `letGo`. */
function holdAll(box, held) {
  const [reached, freed] = [gate(), gate()];
  box.model.script = ({ kind }) => {
    if (kind !== held) return undefined;
    reached.open();
    return freed.opened;
  };
  return { reached: reached.opened, letGo: freed.open };
}

test("forges finish while every role and the broker are killed, repeating only calls in flight", async ({ swarm }) => {
  const aftermath = await runChaos(swarm, { forges: 4, mode: "lite", kills: 7, replicas: 1, callMs: 40, seed: "test" });
  expect(Object.keys(aftermath.kills)).toHaveLength(4);
  expect(aftermath).toMatchObject({ completed: 4, tasksAmiss: 0 });
  expect(aftermath.repeatedCalls).toBeLessThanOrEqual(aftermath.inFlightAtKills);
});

test("a frozen driver that was replaced does no harm when it wakes", async ({ box, swarm }) => {
  const { orchestrator: frozen } = await swarm.startAll();
  const openings = holdAll(box, "opening");
  await swarm.publish(FORGE);
  await openings.reached;
  frozen.process.kill("SIGSTOP");
  const successor = await swarm.start("orchestrator");
  await swarm.record("run", "driver.2");

  const critique = holdAll(box, "critique");
  openings.letGo();
  await critique.reached;
  const woken = saying(frozen.process, "handed on");
  frozen.process.kill("SIGCONT");
  await woken;

  // Had the stale driver acknowledged the run's message, the run would now die with its successor.
  successor.process.kill("SIGKILL");
  critique.letGo();
  expect((await swarm.record("run", "finished")).result.spend.calls).toBe(29);
  expect(box.model.calls).toHaveLength(29);
});

test("on SIGTERM an agent finishes its calls and an orchestrator hands its runs on, so nothing is paid twice", async ({
  box,
  swarm,
}) => {
  const { contender, orchestrator } = await swarm.startAll();
  const edit = holdAll(box, "final-amendment");
  await swarm.publish(FORGE);
  await edit.reached;
  const draining = saying(contender.process, "draining");
  for (const { process } of [contender, orchestrator]) process.kill("SIGTERM");
  expect((await orchestrator.done).exit).toBe(0);
  await draining;
  edit.letGo();
  const { exit, stdout } = await contender.done;
  expect([exit, JSON.parse(stdout.trim().split("\n").at(-1)).msg]).toEqual([0, "stopped"]);

  await swarm.start("orchestrator");
  expect((await swarm.record("run", "finished")).status).toBe("completed");
  expect(box.model.calls).toHaveLength(29);
});

test("heartbeats keep a call that outlasts its lease from going to a second agent", async ({ box, swarm }) => {
  await Promise.all([swarm.startAll(), swarm.start("judge")]);
  box.model.script = ({ kind }) =>
    kind === "intake" ? new Promise((resolve) => setTimeout(resolve, 7_000)) : undefined;
  await swarm.publish(FORGE);
  await swarm.record("run", "finished");
  expect(box.model.calls).toHaveLength(29);
});

test("tasks spread over replicas, each of which holds no more than its slots", async ({ box, swarm }) => {
  const slotted = (key) => ({ env: { IDEASMITH_SLOTS: "2", ANTHROPIC_API_KEY: key } });
  await Promise.all([swarm.startAll(slotted("first")), swarm.start("contender", slotted("second"))]);
  holdAll(box, "variant");
  await swarm.publish({ ...FORGE, mode: "full" });
  await swarm.record("run", "queued.variant-8.1");
  const holders = () => box.model.calls.slice(2).map(({ headers }) => headers.authorization.replace("Bearer ", ""));
  await expect.poll(() => holders().sort(), PATIENT).toEqual(["first", "first", "second", "second"]);
});

test("an agent refuses a stream whose settings would lose work", async ({ box, swarm }) => {
  await swarm.manager.streams.add({ name: "IDEASMITH_RUNS", subjects: ["ideasmith.run.>"], max_age: 1e12 });
  const { exit, stderr } = await box.run(["agent", "judge"], swarm.remote);
  expect([exit, stderr]).toEqual([1, expect.stringContaining("IDEASMITH_RUNS exists with other settings")]);
});
