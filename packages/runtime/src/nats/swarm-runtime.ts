import { setMaxListeners } from "node:events";
import { hostname } from "node:os";
import {
  InputError,
  isAtRest,
  messageOf,
  SetupError,
  SUBMIT_SUBJECT,
  SWARM_ROLES,
  type SwarmRole,
} from "@ideasmith/protocol";
import type { JsMsg } from "@nats-io/jetstream";
import type { Logger } from "pino";
import type { Orchestrator, Runtime, Stores } from "../runtime.ts";
import { type BrokerAccess, connectionClosed, connectToBroker } from "./broker.ts";
import { NatsJournal } from "./nats-journal.ts";
import { NatsQueue } from "./nats-queue.ts";
import { askForPlan } from "./plans.ts";
import { readStream } from "./read-stream.ts";
import { aboutOf, isServing } from "./service.ts";
import { prepareStreams, TRIGGER_STREAM } from "./streams.ts";
import { idFor } from "./take-message.ts";

export interface SwarmOptions {
  access: BrokerAccess;
  leaseMs: number;
  /** Plans with this process's own settings while no orchestrator runs. It is never asked to drive. */
  orchestrator(stores: Stores): Orchestrator;
  log: Logger;
  signal: AbortSignal;
}

/** What a record adds to the request that it holds: defaults, models and the cap. */
const ROOM_IN_A_RECORD = 16_000;

/** The swarm as a command sees it: it publishes messages, and reads journals. */
export async function swarmRuntime({ access, leaseMs, log, signal, ...options }: SwarmOptions): Promise<Runtime> {
  const broker = await connectToBroker(access, { log, signal });
  const { connection, js, persist } = broker;
  await prepareStreams(broker, leaseMs);
  const journal = new NatsJournal(broker);
  const standIn = options.orchestrator({ journal, queue: new NatsQueue(broker) });
  const failing = new AbortController();
  setMaxListeners(0, failing.signal);
  void connection.closed().then((cause) => {
    failing.abort(connectionClosed(cause));
  });

  function fitting<Sent>(message: Sent): Sent {
    const size = Buffer.byteLength(JSON.stringify(message));
    const limit = connection.info?.max_payload ?? Number.POSITIVE_INFINITY;
    if (size + ROOM_IN_A_RECORD <= limit) return message;
    throw new InputError(`The request takes ${size} bytes, and the broker's limit for a record is ${limit}.`, {
      code: "too-large",
      hint: "Raise max_payload in the broker's settings, or unset NATS_URL to run it here.",
    });
  }

  return {
    journal,
    plan: async (proposal) => (await askForPlan(broker, fitting(proposal))) ?? standIn.plan(proposal),
    async send(message) {
      const text = JSON.stringify(fitting(message));
      await persist(() => js.publish(SUBMIT_SUBJECT, text));
    },
    isDriven: async (state) => !isAtRest(state),
    async missingRoles() {
      const serving = await Promise.all(SWARM_ROLES.map((role) => isServing(broker, role)));
      return SWARM_ROLES.filter((_, index) => !serving[index]);
    },
    about: (role) => aboutOf(broker, role),
    async followTriggers(since, onTrigger) {
      const reader = {
        onMessage: (message: JsMsg) => onTrigger({ id: idFor(message), body: message.string() }),
        onError: (error: unknown) => failing.abort(error),
      };
      await readStream(broker, TRIGGER_STREAM, { opt_start_time: since }, reader).catch((cause: unknown) => {
        const hint =
          "Start an orchestrator of this version, and give this user the rights of `client` in deploy/users.conf.";
        throw new SetupError(`The stream ${TRIGGER_STREAM} cannot be read: ${messageOf(cause)}`, {
          code: "broker-setup",
          hint,
          cause,
        });
      });
    },
    failed: failing.signal,
    async close() {
      await connection.close();
    },
  };
}

/** Whether a process of the role on this machine, or in this container, is connected and answers. */
export async function isHealthy(
  role: SwarmRole,
  { access, log }: Pick<SwarmOptions, "access" | "log">,
): Promise<boolean> {
  const broker = await connectToBroker(access, { role, log, signal: AbortSignal.timeout(2_000) }).catch(
    () => undefined,
  );
  return broker !== undefined && isServing(broker, role, hostname()).finally(() => broker.connection.close());
}
