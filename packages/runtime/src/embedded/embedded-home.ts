import { setMaxListeners } from "node:events";
import { type Message, type RunState, SetupError } from "@ideasmith/protocol";
import type { Logger } from "pino";
import { type AnyAgent, runAgent } from "../agent.ts";
import type { Home, Orchestrator } from "../home.ts";
import { claimRun, type Journal, readRun } from "../journal.ts";
import type { TaskQueue } from "../task-queue.ts";
import { isLit, lightBeacon } from "./beacon.ts";
import { FileJournal } from "./file-journal.ts";
import { MemoryQueue } from "./memory-queue.ts";

export interface EmbeddedOptions {
  folder: string;
  orchestrator(stores: { journal: Journal; queue: TaskQueue }): Orchestrator;
  agents: AnyAgent[];
  slots: number;
  log: Logger;
}

const isDriven = async ({ driver }: RunState): Promise<boolean> => driver !== undefined && isLit(driver.holder);

/** The orchestrator and the agents in this process, over a folder of journals. */
export function embeddedHome({ folder, agents, slots, log, ...options }: EmbeddedOptions): Home {
  const journal = new FileJournal(folder);
  const queue = new MemoryQueue();
  const orchestrator = options.orchestrator({ journal, queue });
  const closing = new AbortController();
  const { signal } = closing;
  setMaxListeners(0, signal);
  const fail = (error: unknown): void => closing.abort(error);
  const working = agents.map((agent) => runAgent(agent, { journal, queue, slots, log, signal }).catch(fail));
  const driving = new Map<string, Promise<void>>();

  async function claim(runId: string, holder: string): Promise<void> {
    const state = await readRun(journal, runId);
    if ((await isDriven(state)) || !(await claimRun(journal, state, holder))) {
      throw new SetupError(`Another process is working on run ${runId}.`, {
        hint: `Let it finish, or stop it with: ideasmith cancel ${runId}`,
      });
    }
  }

  async function send(message: Message & { id: string }): Promise<void> {
    const { kind, id } = message;
    if (kind === "cancel") return orchestrator.receive(message);

    // A driver lets go just after it records a pause, and the answer can be quicker than that.
    await driving.get(id);
    const beacon = await lightBeacon();
    try {
      // A new run is recorded before its claim. A stored one is claimed first, so that a refusal changes nothing.
      if (kind === "forge") await orchestrator.receive(message);
      await claim(id, beacon.name);
      if (kind !== "forge") await orchestrator.receive(message);
    } catch (error) {
      beacon.putOut();
      throw error;
    }
    const letGo = (): void => {
      beacon.putOut();
      driving.delete(id);
    };
    driving.set(id, orchestrator.drive(id, beacon.name, signal).catch(fail).finally(letGo));
  }

  return {
    journal,
    plan: (proposal) => orchestrator.plan(proposal),
    send,
    isDriven,
    failed: signal,
    close: async () => {
      closing.abort();
      await Promise.all([...working, ...driving.values()]);
    },
  };
}
