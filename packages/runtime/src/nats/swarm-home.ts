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
import type { Logger } from "pino";
import type { Home, Orchestrator, Stores } from "../home.ts";
import { type BrokerAccess, connectToBroker } from "./broker.ts";
import { NatsJournal } from "./nats-journal.ts";
import { NatsQueue } from "./nats-queue.ts";
import { askForPlan } from "./plans.ts";
import { isServing } from "./service.ts";
import { prepareStreams } from "./streams.ts";

export interface SwarmOptions {
  access: BrokerAccess;
  leaseMs: number;
  /** Plans with this process's own settings while no orchestrator runs. It is never asked to drive. */
  orchestrator(stores: Stores): Orchestrator;
  log: Logger;
  signal: AbortSignal;
}

/** The swarm as a command sees it: it publishes messages, and reads journals. */
export async function swarmHome({ access, leaseMs, log, signal, ...options }: SwarmOptions): Promise<Home> {
  const broker = await connectToBroker(access, { log, signal });
  const { connection, js, persist } = broker;
  await prepareStreams(broker, leaseMs);
  const journal = new NatsJournal(broker);
  const standIn = options.orchestrator({ journal, queue: new NatsQueue(broker) });
  const failing = new AbortController();
  setMaxListeners(0, failing.signal);
  void connection.closed().then((cause) => {
    failing.abort(new SetupError(`The broker closed the connection: ${messageOf(cause ?? "no reason given")}`));
  });

  return {
    journal,
    plan: async (proposal) => (await askForPlan(broker, proposal)) ?? standIn.plan(proposal),
    async send(message) {
      const text = JSON.stringify(message);
      const limit = connection.info?.max_payload ?? Number.POSITIVE_INFINITY;
      if (Buffer.byteLength(text) > limit)
        throw new InputError(`The request is past the broker's limit of ${limit} bytes.`);
      await persist(() => js.publish(SUBMIT_SUBJECT, text));
    },
    isDriven: async (state) => !isAtRest(state),
    async missingRoles() {
      const serving = await Promise.all(SWARM_ROLES.map((role) => isServing(broker, role)));
      return SWARM_ROLES.filter((_, index) => !serving[index]);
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
