import { setTimeout } from "node:timers/promises";
import { type RunRecord, SUBMIT_SUBJECT, type SwarmRole } from "@ideasmith/protocol";
import { type JetStreamManager, jetstream, jetstreamManager } from "@nats-io/jetstream";
import { connect, type NatsConnection, type NodeConnectionOptions } from "@nats-io/transport-node";
import { saying, startBroker, type TestBroker } from "./broker.ts";
import type { Launch, Running, Sandbox } from "./sandbox.ts";

export const FORGE_ROLES = ["orchestrator", "contender", "judge"] as const;

export interface SwarmOptions {
  brokerFlags?: string[];
  brokerEnv?: Record<string, string>;
  /** For every process. */
  env?: Launch["env"];
  client?: NodeConnectionOptions;
}

/** A real broker and real agent processes in a sandbox, with a plain NATS client that stands for any other program. */
export class Swarm {
  readonly box: Sandbox;
  readonly broker: TestBroker;
  readonly client: NatsConnection;
  readonly manager: JetStreamManager;
  /** Give this to a command, and it works against the swarm with no key of its own. */
  readonly remote: Launch;
  readonly #env: Launch["env"];

  private constructor(
    box: Sandbox,
    broker: TestBroker,
    client: NatsConnection,
    manager: JetStreamManager,
    env: Launch["env"],
  ) {
    this.box = box;
    this.broker = broker;
    this.client = client;
    this.manager = manager;
    this.#env = { NATS_URL: broker.url, ...env };
    this.remote = { env: { ...this.#env, ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined } };
  }

  static async open(box: Sandbox, { brokerFlags, brokerEnv, env, client }: SwarmOptions = {}): Promise<Swarm> {
    const broker = await startBroker(brokerFlags, brokerEnv);
    const connection = await connect({
      servers: broker.url,
      maxReconnectAttempts: -1,
      reconnectTimeWait: 100,
      ...client,
    });
    return new Swarm(box, broker, connection, await jetstreamManager(connection, { checkAPI: false }), env);
  }

  /** Resolves once the process takes work. An orchestrator gets no key, and writes under `published/`. */
  async start(role: SwarmRole, { env, program }: Launch = {}): Promise<Running> {
    const own =
      role === "orchestrator"
        ? { env: this.remote.env, flags: ["--output", "published"] }
        : { env: this.#env, flags: [] };
    const running = this.box.start(["agent", role, ...own.flags], {
      env: { ...own.env, ...env },
      ...(program && { program }),
    });
    await saying(running.process, '"msg":"ready"');
    return running;
  }

  /** All that a forge needs. */
  async startAll(launch?: Launch): Promise<Record<(typeof FORGE_ROLES)[number], Running>> {
    const started = FORGE_ROLES.map(async (role) => [role, await this.start(role, launch)]);
    return Object.fromEntries(await Promise.all(started));
  }

  /** One plain publish, as `nats pub` makes. */
  async publish(body: object | string | Uint8Array): Promise<void> {
    this.client.publish(
      SUBMIT_SUBJECT,
      typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body),
    );
    await this.client.flush();
  }

  /** Waits for a run's record. The id may be `*`. */
  async record(runId: string, key: string): Promise<RunRecord> {
    const query = { last_by_subj: `ideasmith.run.${runId}.${key}` };
    while (!this.client.isClosed()) {
      const stored = await this.manager.streams.getMessage("IDEASMITH_RUNS", query).catch(() => null);
      if (stored) return stored.json();
      await setTimeout(50);
    }
    throw new Error(`${query.last_by_subj} never came.`);
  }

  /** Every message in the journal's stream, second copies included if there were any. */
  async everything(): Promise<{ subject: string; record: RunRecord }[]> {
    const all: { subject: string; record: RunRecord }[] = [];
    const consumer = await jetstream(this.client).consumers.get("IDEASMITH_RUNS");
    for await (const message of await consumer.consume({ max_messages: 1000 })) {
      all.push({ subject: message.subject, record: message.json() });
      if (message.info.pending === 0) break;
    }
    return all;
  }

  async queued(): Promise<number> {
    const infos = await Promise.all(
      ["IDEASMITH_TASKS", "IDEASMITH_SUBMIT"].map((name) => this.manager.streams.info(name)),
    );
    return infos.reduce((sum, { state }) => sum + state.messages, 0);
  }

  async close(): Promise<void> {
    await this.client.close();
    await this.broker.close();
  }
}
