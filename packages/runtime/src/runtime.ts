import type { Message, Plan, Proposal, Role, RunState } from "@ideasmith/protocol";
import type { Journal } from "./journal.ts";
import type { LiveRun } from "./live-run.ts";
import type { TaskQueue } from "./task-queue.ts";

export interface Stores {
  journal: Journal;
  queue: TaskQueue;
}

/** The part of the product that takes messages and drives runs, as a runtime sees it. */
export interface Orchestrator {
  /** What the message would start, with nothing recorded. */
  plan(proposal: Proposal): Promise<Plan>;
  /** Records what the message asks for. Receiving it twice does no harm. */
  receive(message: Message & { id: string }): Promise<void>;
  /** Drives a run that `holder` has claimed, until it rests or another driver claims it. Failing `run` ends this too. */
  drive(run: LiveRun, holder: string): Promise<void>;
}

/** Where runs are kept and worked on. */
export interface Runtime {
  journal: Journal;
  plan(proposal: Proposal): Promise<Plan>;
  send(message: Message & { id: string }): Promise<void>;
  /** Whether the run will go on without anyone resuming it. */
  isDriven(state: RunState): Promise<boolean>;
  /** The roles that no process fills at present. */
  missingRoles(): Promise<string[]>;
  /** What an agent of the role says about itself, if one answers. */
  about(role: Role): Promise<unknown>;
  /** Delivers the triggers published `since` before it resolves, then each new one. Without a broker, there are none. */
  followTriggers(since: string, onTrigger: (trigger: { id: string; body: string }) => void): Promise<void>;
  /** Aborts, with the cause, once the runtime cannot work on any run. */
  failed: AbortSignal;
  close(): Promise<void>;
}
