// `npm run swarm`: the processes of docker-compose.yml, without Docker. Ctrl-C drains and stops them.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { SWARM_ROLES, type SwarmRole } from "@ideasmith/protocol";
import { CLI, natsServer, saying } from "@ideasmith/testkit";

const { values } = parseArgs({
  options: {
    port: { type: "string", default: "4222" },
    contenders: { type: "string", default: "1" },
    judges: { type: "string", default: "1" },
  },
});
const replicas: Record<SwarmRole, number> = {
  orchestrator: 1,
  contender: Number(values.contenders),
  judge: Number(values.judges),
  research: 1,
};
const url = `nats://127.0.0.1:${values.port}`;
const passwordOf = (user: string): string => `NATS_${user.toUpperCase()}_PASSWORD`;
const passwords = Object.fromEntries(
  [...SWARM_ROLES, "client"].map((user) => [passwordOf(user), `p${randomBytes(16).toString("hex")}`]),
);

let stopping = false;

/** Each process gets a group of its own, so that Ctrl-C reaches only this script, which stops them in order. */
function keepRunning(
  file: string,
  args: string[],
  env: NodeJS.ProcessEnv,
): { first: ChildProcess; stop(): Promise<void> } {
  const start = (): ChildProcess => {
    const child = spawn(file, args, { env, detached: true });
    child.stdout.on("data", (chunk) => process.stdout.write(chunk));
    child.stderr.on("data", (chunk) => process.stderr.write(chunk));
    return child.once("exit", async () => {
      await setTimeout(1_000);
      if (!stopping) current = start();
    });
  };
  let current = start();
  return { first: current, stop: async () => void (current.kill() && (await once(current, "exit"))) };
}

function agentEnvironment(role: SwarmRole): NodeJS.ProcessEnv {
  const own = Object.entries(process.env).filter(
    ([name]) => role === "contender" || role === "judge" || !/^(ANTHROPIC|OPENAI)_/.test(name),
  );
  return { ...Object.fromEntries(own), NATS_URL: url, NATS_USER: role, NATS_PASSWORD: passwords[passwordOf(role)] };
}

const server = await natsServer();
const old = /v2\.9\./.test(execFileSync(server, ["--version"], { encoding: "utf8" }));
if (old) console.error("This nats-server cannot sync every write, so a power cut may lose the last two minutes.");
const store = join(process.cwd(), ".ideasmith/nats");
mkdirSync(store, { recursive: true });
const config = join(import.meta.dirname, old ? "users.conf" : "nats.conf");
const flags = ["-c", config, "-a", "127.0.0.1", "-p", values.port, "-m", "-1", "-js"];
const broker = keepRunning(server, old ? [...flags, "-sd", store] : flags, {
  ...passwords,
  NATS_STORE: JSON.stringify(store),
});
const agents: ReturnType<typeof keepRunning>[] = [];

async function stop(exit: number): Promise<void> {
  if (stopping) return;
  stopping = true;
  await Promise.all(agents.map((agent) => agent.stop()));
  await broker.stop();
  process.exit(exit);
}
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop(0));

try {
  await saying(broker.first, "Server is ready");
  for (const role of SWARM_ROLES) {
    for (let n = 0; n < replicas[role]; n++)
      agents.push(keepRunning(process.execPath, [CLI, "agent", role], agentEnvironment(role)));
  }
  await Promise.all(agents.map(({ first }) => saying(first, '"msg":"ready"')));
  console.error(`\nThe swarm is up. In another terminal:\n  NATS_URL=${url} npm start -- forge "your idea"\n`);
} catch {
  console.error("The swarm did not start. The cause stands above.");
  await stop(1);
}
