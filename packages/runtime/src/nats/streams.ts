import {
  messageOf,
  ORCHESTRATOR,
  RUN_SUBJECTS,
  SetupError,
  SUBMIT_SUBJECT,
  SWARM_ROLES,
  TASK_SUBJECTS,
  TRIGGER_SUBJECT,
} from "@ideasmith/protocol";
import { AckPolicy, JetStreamApiCodes, JetStreamApiError, RetentionPolicy, StorageType } from "@nats-io/jetstream";
import { nanos } from "@nats-io/transport-node";
import { type Broker, isForbidden } from "./broker.ts";

export const RUN_STREAM = "IDEASMITH_RUNS";
export const TASK_STREAM = "IDEASMITH_TASKS";
export const SUBMIT_STREAM = "IDEASMITH_SUBMIT";
export const TRIGGER_STREAM = "IDEASMITH_TRIGGERS";

/** None has an age limit: a run stays until it is pruned, and work until it is done. */
const STREAMS = [
  { name: RUN_STREAM, subjects: [`${RUN_SUBJECTS}.>`], retention: RetentionPolicy.Limits },
  { name: TASK_STREAM, subjects: [`${TASK_SUBJECTS}.>`], retention: RetentionPolicy.Workqueue },
  { name: SUBMIT_STREAM, subjects: [SUBMIT_SUBJECT], retention: RetentionPolicy.Workqueue },
  { name: TRIGGER_STREAM, subjects: [TRIGGER_SUBJECT], retention: RetentionPolicy.Limits },
];

const CONSUMERS = [
  { stream: SUBMIT_STREAM, name: ORCHESTRATOR, filter: SUBMIT_SUBJECT },
  ...SWARM_ROLES.map((name) => ({ stream: TASK_STREAM, name, filter: `${TASK_SUBJECTS}.${name}.>` })),
];

const NOT_FOUND: number[] = [JetStreamApiCodes.StreamNotFound, JetStreamApiCodes.ConsumerNotFound];

function findOrAdd<Info>(find: () => Promise<Info>, add: () => Promise<Info>): Promise<Info> {
  return find().catch((error: unknown) => {
    if (error instanceof JetStreamApiError && NOT_FOUND.includes(error.code)) return add();
    throw error;
  });
}

async function prepare({ manager: { streams, consumers } }: Broker, leaseMs: number): Promise<void> {
  for (const wanted of STREAMS) {
    const { name, subjects, retention } = wanted;
    const { config } = await findOrAdd(
      () => streams.info(name),
      () => streams.add({ ...wanted, storage: StorageType.File }),
    );
    const limited = config.max_age > 0 || config.max_msgs > 0 || (config.max_bytes > 0 && config.discard === "old");
    if (limited || config.retention !== retention || String(config.subjects) !== String(subjects)) {
      throw new SetupError(`The stream ${name} exists with other settings, under which work could be lost.`, {
        code: "broker-setup",
        hint: `It needs the subject ${subjects}, ${retention} retention, and no limit that drops messages.`,
      });
    }
  }
  for (const { stream, name, filter } of CONSUMERS) {
    const config = { durable_name: name, filter_subject: filter, ack_wait: nanos(leaseMs), max_ack_pending: -1 };
    await findOrAdd(
      () => consumers.info(stream, name),
      () => consumers.add(stream, { ...config, ack_policy: AckPolicy.Explicit, max_waiting: 100_000 }),
    );
  }
}

/** Creates the streams and consumers, or checks them. A user who may not leaves that to an orchestrator. */
export async function prepareStreams(broker: Broker, leaseMs: number): Promise<void> {
  if (!broker.connection.info?.jetstream) {
    throw new SetupError("The NATS server has JetStream switched off.", {
      code: "broker-setup",
      hint: "Start it with -js.",
    });
  }
  try {
    await broker.persist(() => prepare(broker, leaseMs));
  } catch (cause) {
    if (isForbidden(cause)) return;
    if (cause instanceof SetupError) throw cause;
    throw new SetupError(`The streams could not be set up: ${messageOf(cause)}`, { code: "broker-setup", cause });
  }
}
