import { setTimeout } from "node:timers/promises";
import { messageOf } from "@ideasmith/protocol";
import type { Consumer, JsMsg } from "@nats-io/jetstream";
import { millis } from "@nats-io/transport-node";
import { type Broker, RETRY_MS } from "./broker.ts";

/** A message in hand. Heartbeats keep it from going to anyone else, until one of the three ends is called. */
export interface Lease {
  message: JsMsg;
  /** Removes the message for good. */
  finish(): void;
  /** Hands it to someone else at once. */
  release(): void;
  /** Leaves it to whoever holds it now, or to come back when its time is up. */
  drop(): void;
}

/** A pull cannot be called off, so this is also how long a drain may wait for one. */
const PULL_MS = 2_000;
const HEARTBEATS_IN_A_LEASE = 4;

/** One durable consumer. Each `next` asks for a single message, so that no process hoards what it cannot start. */
export class Leases {
  readonly #broker: Broker;
  readonly #consumer: Consumer;
  readonly #heartbeatMs: number;
  readonly #held = new Set<number>();

  private constructor(broker: Broker, consumer: Consumer, leaseMs: number) {
    this.#broker = broker;
    this.#consumer = consumer;
    this.#heartbeatMs = leaseMs / HEARTBEATS_IN_A_LEASE;
  }

  static async open(broker: Broker, stream: string, name: string): Promise<Leases> {
    const consumer = await broker.persist(() => broker.js.consumers.get(stream, name));
    return new Leases(broker, consumer, millis((await consumer.info(true)).config.ack_wait ?? 0));
  }

  get held(): number {
    return this.#held.size;
  }

  async next(signal: AbortSignal): Promise<Lease | undefined> {
    while (!signal.aborted) {
      const message = await this.#pull();
      // After an outage the broker may send again what this process still holds.
      if (!message || this.#held.has(message.seq)) continue;
      if (!signal.aborted) return this.#hold(message);
      message.nak();
    }
    return undefined;
  }

  async #pull(): Promise<JsMsg | null> {
    try {
      return await this.#consumer.next({ expires: PULL_MS });
    } catch (error) {
      if (this.#broker.connection.isClosed()) throw error;
      this.#broker.log.debug({ problem: messageOf(error) }, "a pull failed");
      return setTimeout(RETRY_MS, null);
    }
  }

  #hold(message: JsMsg): Lease {
    const { connection } = this.#broker;
    const heartbeat = setInterval(() => connection.isClosed() || message.working(), this.#heartbeatMs).unref();
    this.#held.add(message.seq);
    const drop = (): void => {
      clearInterval(heartbeat);
      this.#held.delete(message.seq);
    };
    const endWith = (word: "ack" | "nak") => (): void => {
      drop();
      message[word]();
    };
    return { message, finish: endWith("ack"), release: endWith("nak"), drop };
  }
}
