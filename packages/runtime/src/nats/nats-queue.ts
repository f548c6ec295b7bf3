import { parseQueuedTask, type QueuedTask, type Role, TryAddress, taskSubject } from "@ideasmith/protocol";
import type { Delivery, TaskQueue } from "../task-queue.ts";
import type { Broker } from "./broker.ts";
import { Leases } from "./lease.ts";
import { publishOnce } from "./publish-once.ts";
import { TASK_STREAM } from "./streams.ts";

/** A work queue with one durable consumer for each role. The address is the subject, so even a bad task gets its result. */
export class NatsQueue implements TaskQueue {
  readonly #broker: Broker;
  readonly #leases = new Map<Role, Promise<Leases>>();

  constructor(broker: Broker) {
    this.#broker = broker;
  }

  async put({ role, runId, task, try: n }: TryAddress, queued: QueuedTask): Promise<void> {
    await publishOnce(this.#broker, taskSubject(role, runId, `${task}.${n}`), JSON.stringify(queued));
  }

  /** Resolves once the role's consumer exists. */
  open(role: Role): Promise<Leases> {
    const leases = this.#leases.get(role) ?? Leases.open(this.#broker, TASK_STREAM, role);
    this.#leases.set(role, leases);
    return leases;
  }

  async take(role: Role, signal: AbortSignal): Promise<Delivery | undefined> {
    const lease = await (await this.open(role)).next(signal);
    if (!lease) return undefined;
    const { message, finish, release } = lease;
    const [, , , runId, task, n] = message.subject.split(".");
    const address = TryAddress.safeParse({ role, runId, task, try: Number(n) }).data;
    if (!address) {
      this.#broker.log.warn({ subject: message.subject }, "dropped a message that is not a task");
      finish();
      return this.take(role, signal);
    }
    const abandoned = message.info.deliveryCount - 1;
    return {
      address,
      read: () => parseQueuedTask(message.json()),
      abandoned,
      acknowledge: async () => finish(),
      release,
    };
  }
}
