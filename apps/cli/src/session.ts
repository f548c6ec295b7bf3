import { contenderHandlers } from "@ideasmith/contender-agent";
import { judgeHandlers } from "@ideasmith/judge-agent";
import { DEFAULT_MODEL, type Models, openModels, priceList } from "@ideasmith/models";
import { createOrchestrator, type Policy } from "@ideasmith/orchestrator";
import { InputError, type Role } from "@ideasmith/protocol";
import { openResearch, type Researcher } from "@ideasmith/research-agent";
import {
  type Agent,
  type AnyAgent,
  embeddedRuntime,
  type Orchestrator,
  RunClient,
  type Runtime,
  type Stores,
} from "@ideasmith/runtime";
import { makeStoreFolder } from "@ideasmith/workspace";
import { pino } from "pino";
import type { Context, Services } from "./context.ts";
import type { Settings } from "./settings.ts";

export interface Session extends Context, Services {
  settings: Settings;
}

export function modelsFor({ access, patienceSeconds }: Settings, say: (line: string) => void): Models {
  return openModels(access, {
    seconds: patienceSeconds,
    onWait: (problem, ms) => say(`Waiting ${Math.ceil(ms / 1000)} s. ${problem}`),
  });
}

export const policyOf = ({ standing, file }: Settings): Policy => ({
  defaultModel: DEFAULT_MODEL,
  options: standing,
  priceOf: priceList(file.prices),
});

export const agentsWith = ({ ask }: Models, { handlers, survey }: Researcher): { [R in Role]: Agent<R> } => ({
  contender: { role: "contender", handlers: contenderHandlers(ask) },
  judge: { role: "judge", handlers: judgeHandlers(ask) },
  research: { role: "research", handlers, about: survey },
});

async function homeOf({ cwd, terminal, signal }: Context, settings: Settings, agents: AnyAgent[]): Promise<Runtime> {
  const { broker: access, leaseMs, runsFolder: folder, slots } = settings;
  const log = pino({ level: settings.logLevel ?? "silent" }, terminal.stderr);
  const orchestrator = (stores: Stores): Orchestrator =>
    createOrchestrator({ ...stores, policy: policyOf(settings), log });
  const makeFolder = (): void => void makeStoreFolder(cwd, "runs");
  if (!access) return embeddedRuntime({ folder, makeFolder, orchestrator, agents, slots, log });
  return (await import("@ideasmith/runtime/nats")).swarmRuntime({ access, leaseMs, orchestrator, log, signal });
}

/** Gives a command its runs: in this process, or in the swarm. */
export async function inSession<Result>(
  context: Context,
  settings: Settings,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  if (context.host) return work({ ...context, settings, ...context.host.services });
  if (context.flags.detach && !settings.broker) {
    throw new InputError("--detach needs a swarm to leave the run to.", { hint: "Set NATS_URL." });
  }
  const models = modelsFor(settings, (line) => context.terminal.say(line));
  const researcher = openResearch(settings.research);
  const runtime = await homeOf(context, settings, Object.values(agentsWith(models, researcher)));
  try {
    return await work({ ...context, settings, models, researcher, client: new RunClient(runtime) });
  } finally {
    // After Ctrl-C nothing is waited for: the journal is already whole, and a local model is slow to stop.
    const closed = runtime.close();
    await researcher.close();
    if (!context.signal.aborted) await closed;
  }
}
