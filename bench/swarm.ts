import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { TASKS } from "@ideasmith/rubrics";
import { FORGE_ROLES, IDEA, kill, runChaos, type Script, Swarm } from "@ideasmith/testkit";
import {
  CALL_MS,
  chainFigure,
  cpuMs,
  type Figure,
  inSandbox,
  median,
  peakMegabytes,
  repeat,
  seconds,
  spanOf,
  succeeded,
  taking,
  WEIGHED,
} from "./measure.ts";

function inSwarm<Result>(script: Script | undefined, work: (swarm: Swarm) => Promise<Result>): Promise<Result> {
  return inSandbox(script, async (box) => {
    const swarm = await Swarm.open(box);
    return work(swarm).finally(() => swarm.close());
  });
}

async function submit(swarm: Swarm, count: number, mode = "full"): Promise<string[]> {
  const ids = Array.from({ length: count }, (_, index) => `run-${index}`);
  for (const id of ids) await swarm.publish({ id, idea: `${IDEA} (${id})`, mode, maxCalls: 100 });
  return ids;
}

async function latency(): Promise<Figure[]> {
  const spans = await repeat(3, () =>
    inSwarm(taking(CALL_MS), async (swarm) => {
      await swarm.startAll();
      succeeded(await swarm.box.run(["forge", IDEA, "--yes"], swarm.remote));
      return spanOf(swarm.box);
    }),
  );
  return [chainFigure("full forge through NATS", spans, 1.1)];
}

async function chaos(): Promise<Figure[]> {
  const after = await inSwarm(undefined, (swarm) =>
    runChaos(swarm, { forges: 100, mode: "full", kills: 100, replicas: 2, callMs: 200, seed: "bench" }),
  );
  const kills = Object.entries(after.kills).map(([victim, count]) => `${victim} ${count}`);
  return [
    {
      name: "forges of 100 that finish under 100 kills",
      value: after.completed,
      unit: "",
      atLeast: 100,
      detail: kills.join(", "),
    },
    {
      name: "tasks without exactly one accepted result",
      value: after.tasksAmiss,
      unit: "",
      atMost: 0,
      detail: `of ${after.tasks}`,
    },
    {
      name: "repeated calls",
      value: after.repeatedCalls,
      unit: "",
      atMost: after.inFlightAtKills,
      detail: `${after.unexplainedRepeats} of them not in flight at a kill`,
    },
  ];
}

/** Kills the only process of a role, or the broker, while it holds work. */
function longestStall(victim: (typeof FORGE_ROLES)[number] | "broker"): Promise<number> {
  return inSwarm(undefined, async (swarm) => {
    const processes = await swarm.startAll();
    const { model } = swarm.box;
    let upAt: Promise<number> | undefined;
    const restart = async (): Promise<number> => {
      if (victim === "broker") await swarm.broker.restart();
      else await kill(processes[victim].process).then(() => swarm.start(victim));
      return performance.now();
    };
    model.script = ({ kind }) => {
      if (kind === (victim === "judge" ? "reading" : "opening")) upAt ??= restart();
      return setTimeout(100, undefined);
    };
    const [id = ""] = await submit(swarm, 1, "lite");
    await swarm.record(id, "finished");
    const since = (await upAt) ?? Number.NaN;
    const moments = [since, ...model.calls.map(({ startedAt }) => startedAt).filter((at) => at > since)];
    return Math.max(...moments.slice(1).map((at, index) => at - (moments[index] ?? 0)));
  });
}

async function recovery(): Promise<Figure[]> {
  const victims = [...FORGE_ROLES, "broker"] as const;
  const stalls = await repeat(victims.length, (index) => longestStall(victims[index] ?? "broker"));
  const detail = victims.map((victim, index) => `${victim} ${seconds(stalls[index] ?? 0)}`).join(", ");
  return [
    {
      name: "longest stall once a killed process is back",
      value: Math.max(...stalls) / 1000,
      unit: " s",
      atMost: 15,
      detail,
    },
  ];
}

/** Contender calls a second, over a window in which their queue is never empty. */
function contenderRate(replicas: number): Promise<number> {
  const windowMs = 15_000;
  return inSwarm(taking(CALL_MS / 2), async (swarm) => {
    await swarm.start("orchestrator");
    await swarm.start("judge", { env: { IDEASMITH_SLOTS: "64" } });
    await repeat(replicas, () => swarm.start("contender", { env: { IDEASMITH_SLOTS: "4" } }));
    await submit(swarm, 40);
    await setTimeout(3_000);
    const from = performance.now();
    await setTimeout(windowMs);
    const inWindow = swarm.box.model.calls.filter(({ endedAt = 0 }) => endedAt > from && endedAt <= from + windowMs);
    return inWindow.filter(({ kind }) => TASKS[kind].role === "contender").length / (windowMs / 1000);
  });
}

async function scale(): Promise<Figure[]> {
  const [one, four] = [await contenderRate(1), await contenderRate(4)];
  const detail = `${four.toFixed(1)} against ${one.toFixed(1)} calls a second`;
  return [{ name: "4 contender processes ÷ 1", value: four / one, unit: "×", atLeast: 3.6, detail }];
}

function load(): Promise<Figure[]> {
  const slots = 32;
  return inSwarm(undefined, async (swarm) => {
    const { box } = swarm;
    const rate = (): number => box.model.calls.length / (spanOf(box) / 1000);
    const processes = await swarm.startAll({ program: WEIGHED, env: { IDEASMITH_SLOTS: String(slots) } });
    for (const id of await submit(swarm, 200)) await swarm.record(id, "finished");
    const [calls, ours] = [box.model.calls.length, rate()];
    for (const { process } of Object.values(processes)) process.kill();
    const cpu = await Promise.all(
      FORGE_ROLES.map(async (role) => `${role} ${(cpuMs(await processes[role].done) / calls).toFixed(1)}`),
    );

    box.write("bodies.json", JSON.stringify(box.model.calls.splice(0).map(({ body }) => body)));
    const program: typeof WEIGHED = [
      process.execPath,
      ...WEIGHED.slice(1, -1),
      join(import.meta.dirname, "bare-sdk.mjs"),
    ];
    const bare = succeeded(await box.run(["bodies.json", String(2 * slots)], { program }));
    return [
      {
        name: "orchestrator's peak memory, 200 forges at once",
        value: peakMegabytes(await processes.orchestrator.done),
        unit: " MB",
        atMost: 500,
        detail: `${calls} calls`,
      },
      {
        name: "calls a second ÷ a bare SDK loop",
        value: ours / rate(),
        unit: "×",
        detail: `${ours.toFixed(0)} against ${rate().toFixed(0)}; CPU ms a call: ${cpu.join(", ")}, bare ${(cpuMs(bare) / calls).toFixed(1)}`,
      },
    ];
  });
}

function stored(): Promise<Figure[]> {
  return inSwarm(undefined, async (swarm) => {
    const { box, client, remote } = swarm;
    await swarm.startAll();
    const [sample = ""] = await submit(swarm, 1);
    await swarm.record(sample, "finished");
    const records = await swarm.everything();
    // The runs to resume are the oldest, and so the dearest to find.
    const paused = await repeat(
      3,
      async () =>
        (await box.run(["forge", IDEA, "--yes", "--json", "--max-calls", "40"], remote)).json as { runId: string },
    );
    for (let copy = 0; copy < 2_000; copy++) {
      const copies = records.map(({ subject, record }) =>
        client.request(
          subject.replace(sample, `copy-${copy}`),
          JSON.stringify(record).replaceAll(`"${sample}"`, `"copy-${copy}"`),
          { timeout: 60_000 },
        ),
      );
      await Promise.all(copies);
    }

    const untilFirstCall = async (...args: string[]): Promise<number> => {
      box.model.calls.length = 0;
      const started = performance.now();
      succeeded(await box.run([...args, "--yes"], remote));
      return (box.model.calls[0]?.startedAt ?? Number.NaN) - started;
    };
    const starts = await repeat(3, () => untilFirstCall("forge", IDEA, "--lite"));
    const resumes = await repeat(3, (time) => untilFirstCall("resume", paused[time]?.runId ?? "", "--max-calls", "87"));
    const detail = "from launching the command to its first model call";
    return [
      { name: "start, with 2,000 runs stored", value: median(starts) / 1000, unit: " s", atMost: 1, detail },
      { name: "resume, with 2,000 runs stored", value: median(resumes) / 1000, unit: " s", atMost: 1, detail },
    ];
  });
}

export const SWARM_GROUPS = { latency, recovery, scale, load, stored, chaos };
