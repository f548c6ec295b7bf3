import { setTimeout } from "node:timers/promises";
import type { SwarmRole } from "@ideasmith/protocol";
import { kill } from "./broker.ts";
import type { FakeCall } from "./fake-model.ts";
import { IDEA, type Running } from "./sandbox.ts";
import { seeded } from "./seeded.ts";
import { FORGE_ROLES, type Swarm } from "./swarm.ts";

export interface Chaos {
  forges: number;
  mode: "full" | "lite";
  kills: number;
  replicas: number;
  callMs: number;
  seed: string;
}

export interface Aftermath {
  completed: number;
  /** Kills made while a forge was still unfinished, by victim. */
  kills: Record<string, number>;
  tasks: number;
  /** Tasks with no accepted result, or with more than one. */
  tasksAmiss: number;
  repeatedCalls: number;
  /** Repeats of a call that its agent did not have in hand when it, or the broker, was killed. */
  unexplainedRepeats: number;
  inFlightAtKills: number;
}

const VICTIMS = [...FORGE_ROLES, "broker"] as const;

/** An agent has a call in hand a little longer than the model sees it: until its result is stored. */
const SLACK_MS = 1_000;

/** Runs forges while processes and the broker are killed with SIGKILL and started again. */
export async function runChaos(
  swarm: Swarm,
  { forges, mode, kills, replicas, callMs, seed }: Chaos,
): Promise<Aftermath> {
  const { model } = swarm.box;
  const random = seeded(seed);
  const callsInAll = forges * (mode === "full" ? 65 : 29);
  const made: Record<string, number> = {};
  let killed = 0;

  // The work is let through in step with the kills, so that they fall all over it and none comes after its end.
  const allowed = (): number =>
    killed >= kills ? Number.POSITIVE_INFINITY : ((killed + 1) * callsInAll) / (kills + 1);
  let answered = 0;
  model.script = async ({ time }) => {
    await setTimeout(callMs);
    while (time === 1 && answered >= allowed()) await setTimeout(20);
    if (time === 1) answered += 1;
    return undefined;
  };

  // Each process has a key of its own, by which the fake model knows whose call it is.
  let started = 0;
  const start = async (role: SwarmRole): Promise<{ role: SwarmRole; key: string; running: Running }> => {
    const key = `process-${started++}`;
    return { role, key, running: await swarm.start(role, { env: { ANTHROPIC_API_KEY: key } }) };
  };
  const processes = await Promise.all(
    FORGE_ROLES.flatMap((role) => Array.from({ length: replicas }, () => start(role))),
  );
  const ids = Array.from({ length: forges }, (_, index) => `chaos-${index}`);
  for (const id of ids) await swarm.publish({ id, idea: `${IDEA} (${id})`, mode, maxCalls: 200 });
  for (const id of ids) await swarm.record(id, "requested");

  const suspects: { key: string | undefined; at: number }[] = [];
  for (; killed < kills; killed++) {
    // The first kills take each victim in turn, so that even a short run hits them all.
    const victim = VICTIMS[killed < VICTIMS.length ? killed : Math.floor(random() * VICTIMS.length)] ?? "broker";
    while (answered < allowed() - callsInAll / (kills + 1) / 2) await setTimeout(20);
    await setTimeout(random() * callMs * 2);
    made[victim] = (made[victim] ?? 0) + 1;
    if (victim === "broker") {
      suspects.push({ key: undefined, at: performance.now() });
      await swarm.broker.restart(random() * 500);
      continue;
    }
    const index = FORGE_ROLES.indexOf(victim) * replicas + Math.floor(random() * replicas);
    const doomed = processes[index];
    if (doomed) await kill(doomed.running.process);
    suspects.push({ key: doomed?.key, at: performance.now() });
    processes[index] = await start(victim);
  }

  for (const id of ids) await Promise.race([swarm.record(id, "finished"), swarm.record(id, "waiting.1")]);
  return { ...(await audit(swarm, suspects)), kills: made };
}

async function audit(
  swarm: Swarm,
  kills: { key: string | undefined; at: number }[],
): Promise<Omit<Aftermath, "kills">> {
  const accepted = new Map<string, number>();
  let completed = 0;
  for (const { subject, record } of await swarm.everything()) {
    const task = "task" in record ? `${subject.split(".")[2]}.${record.task}` : "";
    if (record.type === "queued") accepted.set(task, accepted.get(task) ?? 0);
    if (record.type === "result" && record.outcome.status === "ok") accepted.set(task, (accepted.get(task) ?? 0) + 1);
    if (record.type === "finished" && record.status === "completed") completed += 1;
  }

  const inFlightAtAKill = ({ headers, startedAt, endedAt = Number.POSITIVE_INFINITY }: FakeCall): boolean =>
    kills.some(
      ({ key, at }) =>
        (!key || headers.authorization === `Bearer ${key}`) && startedAt <= at + SLACK_MS && at <= endedAt + SLACK_MS,
    );
  const { calls } = swarm.box.model;
  const before = new Map<string, FakeCall>();
  const repeated: FakeCall[] = [];
  for (const call of calls) {
    const earlier = before.get(call.id);
    if (earlier) repeated.push(earlier);
    before.set(call.id, call);
  }
  return {
    completed,
    tasks: accepted.size,
    tasksAmiss: [...accepted.values()].filter((count) => count !== 1).length,
    repeatedCalls: repeated.length,
    unexplainedRepeats: repeated.filter((call) => !inFlightAtAKill(call)).length,
    inFlightAtKills: calls.filter(inFlightAtAKill).length,
  };
}
