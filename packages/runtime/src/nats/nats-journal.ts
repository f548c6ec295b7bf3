import {
  type Entry,
  hasCode,
  keyOf,
  messageOf,
  parseRecord,
  RUN_SUBJECTS,
  type RunRecord,
  runSubject,
  stamped,
  taskSubject,
} from "@ideasmith/protocol";
import type { JsMsg, StoredMsg } from "@nats-io/jetstream";
import type { Follower, Journal } from "../journal.ts";
import type { Broker } from "./broker.ts";
import { publishOnce } from "./publish-once.ts";
import { readStream } from "./read-stream.ts";
import { RUN_STREAM, TASK_STREAM } from "./streams.ts";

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
    const options = { filter_subjects: runSubject(runId, ">"), opt_start_seq: start };
    return readStream(this.#broker, RUN_STREAM, options, { ...follower, onMessage });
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
      (await readStream(this.#broker, RUN_STREAM, options, { onMessage, onError: () => {} }))();
    }
    return [...began].sort(([, first], [, second]) => second - first).map(([id]) => id);
  }

  async remove(runId: string): Promise<void> {
    const { manager, persist } = this.#broker;
    // Tasks go first. Without its `finished` record, an agent would take a cancelled run's for live ones.
    await persist(() => manager.streams.purge(TASK_STREAM, { filter: taskSubject("*", runId, ">") }));
    await persist(() => manager.streams.purge(RUN_STREAM, { filter: runSubject(runId, ">") }));
  }

  #stored(runId: string, key: string): Promise<StoredMsg | null> {
    const { manager, persist } = this.#broker;
    const query = { last_by_subj: runSubject(runId, key) };
    return persist(() => manager.streams.getMessage(RUN_STREAM, query));
  }

  /** The broker grants rights by subject, so a record counts only on the subject that is its own. */
  #recordIn(message: JsMsg, runId: string): RunRecord | undefined {
    const { subject } = message;
    try {
      const record = parseRecord(message.json(), subject);
      if (subject !== runSubject(runId, keyOf(record))) throw new Error(`It belongs under ${keyOf(record)}.`);
      return record;
    } catch (error) {
      if (hasCode(error, "newer-format")) throw error;
      this.#broker.log.warn({ subject, problem: messageOf(error) }, "passed over a message that is not a record");
      return undefined;
    }
  }
}
