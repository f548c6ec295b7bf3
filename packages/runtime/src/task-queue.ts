import type { QueuedTask, Role, TryAddress } from "@ideasmith/protocol";

export interface Delivery {
  address: TryAddress;
  /** Throws if the task is not one that this version can read. */
  read(): QueuedTask;
  /** How many agents took this task before, and never answered. */
  abandoned: number;
  /** Takes the task off the queue for good. */
  acknowledge(): Promise<void>;
  /** Hands the task back, for another agent. */
  release(): void;
}

/** Tasks on their way to the agents of each role, first in, first out. */
export interface TaskQueue {
  /** A task that is still queued or being worked on is not added again. */
  put(address: TryAddress, task: QueuedTask): Promise<void>;
  /** Waits for the role's next task. Gives nothing once `signal` aborts. */
  take(role: Role, signal: AbortSignal): Promise<Delivery | undefined>;
}
