import { EventEmitter, once, setMaxListeners } from "node:events";
import { ORCHESTRATOR, type SwarmRole } from "@ideasmith/protocol";
import type { Logger } from "pino";
import { type AnyAgent, runAgent } from "../agent.ts";
import type { Orchestrator, Stores } from "../runtime.ts";
import { type Broker, type BrokerAccess, connectionClosed, connectToBroker } from "./broker.ts";
import { type Lease, Leases } from "./lease.ts";
import { NatsJournal } from "./nats-journal.ts";
import { NatsQueue } from "./nats-queue.ts";
import { servePlans } from "./plans.ts";
import { driveQueuedRun } from "./run-queue.ts";
import { Service } from "./service.ts";
import { prepareStreams, SUBMIT_STREAM, TASK_STREAM } from "./streams.ts";
import { takeMessage } from "./take-message.ts";

export interface ServeOptions {
  access: BrokerAccess;
  /** How long a dead process's work waits to go to another. It counts only where the consumers are yet to be made. */
  leaseMs: number;
  version: string;
  log: Logger;
  /** No more work is taken. An agent finishes its calls, and an orchestrator hands its runs on. */
  draining: AbortSignal;
}

const MOST_RUNS = 500;

/** `open` gets the role ready, and gives the work that it then does until it has drained. */
async function serve(
  role: SwarmRole,
  serving: ServeOptions,
  open: (broker: Broker) => Promise<() => Promise<unknown>>,
): Promise<void> {
  const { access, leaseMs, log, draining } = serving;
  setMaxListeners(0, draining);
  const broker = await connectToBroker(access, { role, log, signal: draining });
  const { connection } = broker;
  const closed = connection.closed().then((cause) => {
    throw connectionClosed(cause);
  });
  const working = async (): Promise<void> => {
    const opening = prepareStreams(broker, leaseMs).then(() => open(broker));
    const work = await Promise.race([opening, once(draining, "abort").then(() => undefined)]);
    if (!work) return;
    await broker.persist(() => connection.flush());
    log.info("ready");
    await work();
    // The last acknowledgements are worth a moment, but not the wait for a broker that is away.
    await Promise.race([connection.flush().catch(() => {}), once(AbortSignal.timeout(1_000), "abort")]);
  };
  try {
    await Promise.race([working(), closed]);
  } finally {
    await connection.close();
  }
}

export function serveAgent(agent: AnyAgent, slots: number, serving: ServeOptions): Promise<void> {
  const { log, version, draining } = serving;
  return serve(agent.role, serving, async (broker) => {
    const queue = new NatsQueue(broker);
    await queue.open(agent.role);
    const service = new Service(broker, agent.role, version, () => ({
      slots,
      draining: draining.aborted,
      about: agent.about,
    }));
    // Nothing short of the process's end abandons a call that is being paid for.
    const { signal } = new AbortController();
    setMaxListeners(0, signal);
    return () =>
      runAgent(agent, {
        journal: new NatsJournal(broker),
        queue,
        slots,
        log,
        signal,
        draining,
        onDone: (outcome, ms) => service.count(ms, outcome.status === "ok" ? undefined : outcome.problem),
      });
  });
}

/** Works on up to `most` messages at once. One whose work fails comes back when its lease is up. */
async function workThrough(
  leases: Leases,
  most: number,
  serving: ServeOptions,
  work: (lease: Lease) => Promise<void>,
): Promise<void> {
  const { draining, log } = serving;
  const ended = new EventEmitter();
  let inHand = 0;
  const handle = async (lease: Lease): Promise<void> => {
    try {
      await work(lease);
    } catch (error) {
      if (draining.aborted) return lease.release();
      log.error({ subject: lease.message.subject, err: error }, "could not work on a message");
      lease.drop();
    } finally {
      inHand -= 1;
      ended.emit("one");
    }
  };
  for (let lease = await leases.next(draining); lease; lease = await leases.next(draining)) {
    inHand += 1;
    void handle(lease);
    while (inHand >= most) await once(ended, "one");
  }
  while (inHand > 0) await once(ended, "one");
}

export function serveOrchestrator(create: (stores: Stores) => Orchestrator, serving: ServeOptions): Promise<void> {
  const { log, version, draining } = serving;
  return serve(ORCHESTRATOR, serving, async (broker) => {
    const journal = new NatsJournal(broker);
    const orchestrator = create({ journal, queue: new NatsQueue(broker) });
    const messages = await Leases.open(broker, SUBMIT_STREAM, ORCHESTRATOR);
    const runs = await Leases.open(broker, TASK_STREAM, ORCHESTRATOR);
    const service = new Service(broker, ORCHESTRATOR, version, () => ({ runs: runs.held, draining: draining.aborted }));
    servePlans(broker, orchestrator);

    const onMessage = async ({ message, finish }: Lease): Promise<void> => {
      const started = performance.now();
      const refusal = await takeMessage({ broker, journal, orchestrator }, message);
      service.count(performance.now() - started, refusal);
      finish();
    };
    const onRun = async (lease: Lease): Promise<void> => {
      const state = await driveQueuedRun(lease, { journal, orchestrator, signal: draining });
      const status = state?.finished?.status ?? state?.waiting?.reason ?? "handed on";
      log.info({ runId: state?.id, status }, "let go of a run");
    };
    // Messages go one at a time, so that a cancellation cannot overtake its own request here.
    return () =>
      Promise.all([workThrough(messages, 1, serving, onMessage), workThrough(runs, MOST_RUNS, serving, onRun)]);
  });
}
