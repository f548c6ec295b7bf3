import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { messageOf, SetupError } from "@ideasmith/protocol";
import {
  JetStreamApiError,
  type JetStreamClient,
  type JetStreamManager,
  jetstream,
  jetstreamManager,
} from "@nats-io/jetstream";
import {
  AuthorizationError,
  connect,
  credsAuthenticator,
  type NatsConnection,
  type NodeConnectionOptions,
  PermissionViolationError,
  RequestError,
  TimeoutError,
} from "@nats-io/transport-node";
import type { Logger } from "pino";

/** How this process reaches the broker. The last four are paths. */
export interface BrokerAccess {
  /** One URL, or several with commas between them. */
  url: string;
  user?: string | undefined;
  password?: string | undefined;
  token?: string | undefined;
  credsFile?: string | undefined;
  caFile?: string | undefined;
  certFile?: string | undefined;
  keyFile?: string | undefined;
}

export interface Broker {
  connection: NatsConnection;
  js: JetStreamClient;
  manager: JetStreamManager;
  log: Logger;
  /** Repeats an idempotent request until the broker answers it, or this process runs out of patience. */
  persist<Answer>(request: () => Promise<Answer>): Promise<Answer>;
}

export interface ConnectOptions {
  /** Names the connection, and the inbox that a broker may confine it to. Unset for a command. */
  role?: string;
  log: Logger;
  signal: AbortSignal;
}

export const RETRY_MS = 500;
/** How long a command bears with a broker that is away. An agent bears with it for ever. */
const COMMAND_PATIENCE_MS = 30_000;

const withoutSecrets = (url: string): string => url.replace(/[^/,]*@/g, "");

export const isForbidden = (error: unknown): boolean =>
  error instanceof Error && (error instanceof PermissionViolationError || isForbidden(error.cause));

/** A broker that is away, starting or overloaded. With no stream yet, the client says that JetStream is not enabled. */
function isPassing(error: unknown): boolean {
  if (error instanceof JetStreamApiError) return error.status >= 500 || error.status === 404;
  const silent = error instanceof TimeoutError || error instanceof RequestError;
  return (silent || (error instanceof Error && error.name === "JetStreamNotEnabled")) && !isForbidden(error);
}

function optionsOf(access: BrokerAccess, role: string | undefined): NodeConnectionOptions {
  const { url, credsFile, caFile, certFile, keyFile } = access;
  const [, name, secret] = (/([^/:,]*)(?::([^,]*))?@/.exec(url) ?? []).map((part) => part && decodeURIComponent(part));
  const inUrl = secret === undefined ? { token: name } : { user: name, pass: secret };
  const secure = caFile || certFile || url.startsWith("tls:");
  return {
    servers: withoutSecrets(url).split(/\s*,\s*/),
    ...(access.user || access.token ? { user: access.user, pass: access.password, token: access.token } : inUrl),
    ...(credsFile && { authenticator: credsAuthenticator(readFileSync(credsFile)) }),
    ...(secure && { tls: { caFile, certFile, keyFile } }),
    name: `ideasmith-${role ?? "command"}`,
    inboxPrefix: role && `_INBOX_${role}`,
    maxReconnectAttempts: -1,
    reconnectTimeWait: RETRY_MS,
    pingInterval: 5_000,
    timeout: 5_000,
    // Otherwise the client captures a stack trace for every request.
    noAsyncTraces: true,
  };
}

async function dial(access: BrokerAccess, { role, log, signal }: ConnectOptions): Promise<NatsConnection> {
  const url = withoutSecrets(access.url);
  const options = optionsOf(access, role);
  for (let tries = 0; ; tries++) {
    try {
      return await connect(options);
    } catch (cause) {
      if (cause instanceof AuthorizationError) {
        const hint = "Set NATS_USER and NATS_PASSWORD, NATS_TOKEN, or NATS_CREDS.";
        throw new SetupError(`The NATS server at ${url} refused the credentials.`, {
          code: "broker-refused",
          url,
          hint,
          cause,
        });
      }
      if (!role) {
        const hint = "Run `docker compose up` or `npm run swarm`, or unset NATS_URL.";
        throw new SetupError(`No NATS server answered at ${url}: ${messageOf(cause)}`, {
          code: "broker-unreachable",
          url,
          hint,
          cause,
        });
      }
      if (tries % 20 === 0) log.warn({ url, problem: messageOf(cause) }, "waiting for the broker");
      await setTimeout(RETRY_MS, undefined, { signal });
    }
  }
}

async function logOutages(connection: NatsConnection, log: Logger): Promise<void> {
  for await (const { type } of connection.status()) {
    if (type === "disconnect") log.warn("lost the broker");
    if (type === "reconnect") log.info("reconnected");
  }
}

export async function connectToBroker(access: BrokerAccess, connecting: ConnectOptions): Promise<Broker> {
  const { role, log } = connecting;
  const connection = await dial(access, connecting);
  void logOutages(connection, log);

  async function persist<Answer>(request: () => Promise<Answer>): Promise<Answer> {
    const deadline = role ? Number.POSITIVE_INFINITY : Date.now() + COMMAND_PATIENCE_MS;
    for (let tries = 1; ; tries++) {
      try {
        return await request();
      } catch (cause) {
        if (!isPassing(cause)) throw cause;
        if (Date.now() > deadline) {
          const hint = "Check the broker. Its runs go on once it is back.";
          throw new SetupError(`The NATS server stopped answering: ${messageOf(cause)}`, {
            code: "broker-unreachable",
            hint,
            cause,
          });
        }
        if (tries % 20 === 0) log.warn({ problem: messageOf(cause) }, "the broker is not taking requests");
        await setTimeout(RETRY_MS);
      }
    }
  }

  const manager = await jetstreamManager(connection, { checkAPI: false });
  return { connection, js: jetstream(connection), manager, log, persist };
}

export const connectionClosed = (cause: unknown): SetupError =>
  new SetupError(`The broker closed the connection: ${messageOf(cause ?? "no reason given")}`, {
    code: "broker-unreachable",
    cause,
  });
