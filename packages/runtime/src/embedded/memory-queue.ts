import { parseQueuedTask, type QueuedTask, type Role, type TryAddress } from "@ideasmith/protocol";
import type { Delivery, TaskQueue } from "../task-queue.ts";

interface Lane {
  waiting: Delivery[];
  takers: Set<(delivery: Delivery) => void>;
}

/** Lives and dies with its process. The journal says which tasks to put again. */
export class MemoryQueue implements TaskQueue {
  readonly #lanes = new Map<Role, Lane>();
  readonly #held = new Set<string>();

  async put(address: TryAddress, task: QueuedTask): Promise<void> {
    const key = `${address.runId}.${address.task}.${address.try}`;
    if (this.#held.has(key)) return;
    this.#held.add(key);
    const delivery: Delivery = {
      address,
      read: () => parseQueuedTask(task),
      abandoned: 0,
      acknowledge: async () => void this.#held.delete(key),
      release: () => this.#offer(delivery),
    };
    this.#offer(delivery);
  }

  #offer(delivery: Delivery): void {
    const { waiting, takers } = this.#laneOf(delivery.address.role);
    const [taker] = takers;
    if (taker) taker(delivery);
    else waiting.push(delivery);
  }

  async take(role: Role, signal: AbortSignal): Promise<Delivery | undefined> {
    if (signal.aborted) return undefined;
    const { waiting, takers } = this.#laneOf(role);
    if (waiting.length > 0) return waiting.shift();
    return new Promise((resolve) => {
      const taker = (delivery?: Delivery): void => {
        takers.delete(taker);
        signal.removeEventListener("abort", leave);
        resolve(delivery);
      };
      const leave = (): void => taker();
      takers.add(taker);
      signal.addEventListener("abort", leave);
    });
  }

  #laneOf(role: Role): Lane {
    const lane = this.#lanes.get(role) ?? { waiting: [], takers: new Set() };
    this.#lanes.set(role, lane);
    return lane;
  }
}
