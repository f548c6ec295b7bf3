import { setMaxListeners } from "node:events";
import { isJobInput, isStop, type Message, type RunState, SetupError } from "@ideasmith/protocol";
import type { Logger } from "pino";
import { type AnyAgent, runAgent } from "../agent.ts";
import { LiveRun } from "../live-run.ts";
import type { Orchestrator, Runtime, Stores } from "../runtime.ts";
import { FileJournal } from "./file-journal.ts";
import { isAlive, openLivenessSocket } from "./liveness-socket.ts";
import { MemoryQueue } from "./memory-queue.ts";

export interface EmbeddedOptions {
  folder: string;
  /** Called before each record, so that a command which only reads leaves nothing behind. */
  makeFolder(): void;
  orchestrator(stores: Stores): Orchestrator;
  agents: AnyAgent[];
  slots: number;
  log: Logger;
}

const isDriven = async ({ driver }: RunState): Promise<boolean> => driver !== undefined && isAlive(driver.holder);

/** The orchestrator and the agents in this process, over a folder of journals. */
export function embeddedRuntime({ folder, makeFolder, agents, slots, log, ...options }: EmbeddedOptions): Runtime {
  const journal = new FileJournal(folder, makeFolder);
  const queue = new MemoryQueue();
  const orchestrator = options.orchestrator({ journal, queue });
  const closing = new AbortController();
  const { signal } = closing;
  setMaxListeners(0, signal);
  const fail = (error: unknown): void => closing.abort(error);
  const working = agents.map((agent) => runAgent(agent, { journal, queue, slots, log, signal }).catch(fail));
  const driving = new Map<string, Promise<void>>();

  async function send(message: Message & { id: string }): Promise<void> {
    const { id } = message;
    if (isStop(message)) return orchestrator.receive(message);

    // A new run is recorded before its claim. A stored one is claimed first, so that a refusal changes nothing.
    if (isJobInput(message)) await orchestrator.receive(message);
    // A driver lets go just after it records a pause, and the answer can be quicker than that.
    else await driving.get(id);
    const run = await LiveRun.open(journal, id, signal);
    const liveness = await openLivenessSocket();
    const letGo = (): void => {
      run.close();
      liveness.close();
    };
    try {
      const { driver } = run.state;
      if ((await isDriven(run.state)) || run.state.driver !== driver || !(await run.claim(liveness.name))) {
        // The first request owns its id, and a repeat of it changes nothing.
        if (isJobInput(message)) return letGo();
        throw new SetupError(`Another process is working on run ${id}.`, {
          code: "run-busy",
          runId: id,
        });
      }
      if (!isJobInput(message)) await orchestrator.receive(message);
    } catch (error) {
      letGo();
      throw error;
    }
    driving.set(id, orchestrator.drive(run, liveness.name).catch(fail).finally(letGo));
  }

  return {
    journal,
    plan: (proposal) => orchestrator.plan(proposal),
    send,
    isDriven,
    missingRoles: async () => [],
    about: async (role) => agents.find((agent) => agent.role === role)?.about,
    followTriggers: async () => {},
    failed: signal,
    close: async () => {
      closing.abort();
      await Promise.all([...working, ...driving.values()]);
    },
  };
}
