import {
  type Entry,
  keyOf,
  messageOf,
  NewerFormatError,
  parseRecord,
  RUN_SUBJECTS,
  type RunRecord,
  runSubject,
  stamped,
  taskSubject,
} from "@ideasmith/protocol";
import type { JsMsg, OrderedConsumerOptions, StoredMsg } from "@nats-io/jetstream";
import type { Follower, Journal } from "../journal.ts";
import type { Broker } from "./broker.ts";
import { publishOnce } from "./publish-once.ts";
import { RUNS, TASKS } from "./streams.ts";

/** With the client's defaults, a reader stalls for 45 seconds after the broker restarts. */
const PULLING = { expires: 5_000, idle_heartbeat: 1_000, max_messages: 500 };

interface Reader {
  onMessage(message: JsMsg): void;
  onError(error: unknown): void;
}

/** One stream for all runs, with a subject for each record. */
export class NatsJournal implements Journal {
  readonly #broker: Broker;

  constructor(broker: Broker) {
    this.#broker = broker;
  }

  async record(runId: string, entry: Entry): Promise<boolean> {
    const text = JSON.stringify(stamped(entry, new Date()));
    if (await publishOnce(this.#broker, runSubject(runId, keyOf(entry)), text)) return true;
    return (await this.#stored(runId, keyOf(entry)))?.string() === text;
  }

  async has(runId: string, key: string): Promise<boolean> {
    return (await this.#stored(runId, key)) !== null;
  }

  async follow(runId: string, follower: Follower): Promise<() => void> {
    // Starting at the run's first record spares the broker a search through all older runs.
    const start = (await this.#stored(runId, "requested"))?.seq;
    const onMessage = (message: JsMsg): void => {
      const record = this.#recordIn(message, runId);
      if (record) follower.onRecord(record);
    };
    return this.#read({ filter_subjects: runSubject(runId, ">"), opt_start_seq: start }, { ...follower, onMessage });
  }

  async list(): Promise<string[]> {
    const began = new Map<string, number>();
    const onMessage = ({ subject, seq }: JsMsg): void => {
      const [, , id = ""] = subject.split(".");
      if (!began.has(id)) began.set(id, seq);
    };
    // A rejected run has only its `finished`.
    for (const key of ["requested", "finished"]) {
      const options = { filter_subjects: `${RUN_SUBJECTS}.*.${key}`, headers_only: true };
      (await this.#read(options, { onMessage, onError: () => {} }))();
    }
    return [...began].sort(([, first], [, second]) => second - first).map(([id]) => id);
  }

  async remove(runId: string): Promise<void> {
    const { manager, persist } = this.#broker;
    // Tickets go first. Without its `finished` record, an agent would take a cancelled run's for live ones.
    await persist(() => manager.streams.purge(TASKS, { filter: taskSubject("*", runId, ">") }));
    await persist(() => manager.streams.purge(RUNS, { filter: runSubject(runId, ">") }));
  }

  #stored(runId: string, key: string): Promise<StoredMsg | null> {
    const { manager, persist } = this.#broker;
    const query = { last_by_subj: runSubject(runId, key) };
    return persist(() => manager.streams.getMessage(RUNS, query));
  }

  /** The broker grants rights by subject, so a record counts only on the subject that is its own. */
  #recordIn(message: JsMsg, runId: string): RunRecord | undefined {
    const { subject } = message;
    try {
      const record = parseRecord(message.json(), subject);
      if (subject !== runSubject(runId, keyOf(record))) throw new Error(`It belongs under ${keyOf(record)}.`);
      return record;
    } catch (error) {
      if (error instanceof NewerFormatError) throw error;
      this.#broker.log.warn({ subject, problem: messageOf(error) }, "passed over a message that is not a record");
      return undefined;
    }
  }

  /** Resolves, with a way to stop, once what was stored at the start has been delivered. */
  async #read(options: Partial<OrderedConsumerOptions>, { onMessage, onError }: Reader): Promise<() => void> {
    const { js, persist } = this.#broker;
    const consumer = await persist(() => js.consumers.get(RUNS, { ...options, inactive_threshold: 30_000 }));
    let stored = (await consumer.info(true)).num_pending;
    const messages = await consumer.consume(PULLING);
    const stop = (): void => {
      messages.stop();
      // The broker drops an idle consumer by itself, so a failure here leaves nothing behind for long.
      consumer.delete().catch(() => {});
    };

    return new Promise((caughtUp, fail) => {
      const deliver = async (): Promise<void> => {
        if (stored === 0) caughtUp(stop);
        for await (const message of messages) {
          onMessage(message);
          if (--stored === 0 || message.info.pending === 0) caughtUp(stop);
        }
      };
      deliver().catch((error: unknown) => {
        stop();
        fail(error);
        onError(error);
      });
    });
  }
}
