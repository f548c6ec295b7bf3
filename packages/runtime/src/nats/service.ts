import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { ORCHESTRATOR, SUBMIT_SUBJECT, type SwarmRole, TASK_SUBJECTS } from "@ideasmith/protocol";
import { NoRespondersError, RequestError, TimeoutError } from "@nats-io/transport-node";
import type { Broker } from "./broker.ts";

const PING_MS = 2_000;

const nameOf = (role: SwarmRole): string => `ideasmith-${role}`;

/** Answers the PING, INFO and STATS of the NATS services API, so that `nats micro` lists and counts this process. */
export class Service {
  #requests = 0;
  #errors = 0;
  #lastError = "";
  #ms = 0;

  constructor({ connection }: Broker, role: SwarmRole, version: string, data: () => object) {
    const identity = { name: nameOf(role), id: randomBytes(8).toString("hex"), version };
    const metadata = { host: hostname(), pid: String(process.pid) };
    const started = new Date().toISOString();
    const subject = role === ORCHESTRATOR ? SUBMIT_SUBJECT : `${TASK_SUBJECTS}.${role}.>`;
    const endpoint = { name: role, subject, queue_group: role };
    const answers = {
      PING: () => ({}),
      INFO: () => ({ description: `Ideasmith's ${role}`, endpoints: [{ ...endpoint, metadata: {} }] }),
      STATS: () => ({ started, endpoints: [{ ...endpoint, ...this.#counts(), data: data() }] }),
    };
    for (const [verb, answer] of Object.entries(answers)) {
      const type = `io.nats.micro.v1.${verb.toLowerCase()}_response`;
      for (const scope of ["", `.${identity.name}`, `.${identity.name}.${identity.id}`]) {
        connection.subscribe(`$SRV.${verb}${scope}`, {
          callback: (error, request) => {
            if (!error) request.respond(JSON.stringify({ type, ...identity, metadata, ...answer() }));
          },
        });
      }
    }
  }

  count(ms: number, problem?: string): void {
    this.#requests += 1;
    this.#ms += ms;
    if (problem === undefined) return;
    this.#errors += 1;
    this.#lastError = problem;
  }

  #counts(): object {
    const nanoseconds = Math.round(this.#ms * 1e6);
    return {
      num_requests: this.#requests,
      num_errors: this.#errors,
      last_error: this.#lastError,
      processing_time: nanoseconds,
      average_processing_time: Math.round(nanoseconds / Math.max(1, this.#requests)),
    };
  }
}

export const isUnanswered = (error: unknown): boolean =>
  error instanceof TimeoutError ||
  error instanceof NoRespondersError ||
  (error instanceof RequestError && error.isNoResponders());

/** Whether a process of the role answers; with `host`, one on that machine or in that container. */
export async function isServing({ connection }: Broker, role: SwarmRole, host?: string): Promise<boolean> {
  try {
    for await (const answer of await connection.requestMany(`$SRV.PING.${nameOf(role)}`, "", { maxWait: PING_MS })) {
      if (!host || answer.json<{ metadata?: { host?: string } }>().metadata?.host === host) return true;
    }
  } catch (error) {
    if (!isUnanswered(error)) throw error;
  }
  return false;
}

export async function aboutOf({ connection }: Broker, role: SwarmRole): Promise<unknown> {
  try {
    const answer = await connection.request(`$SRV.STATS.${nameOf(role)}`, "", { timeout: PING_MS });
    return answer.json<{ endpoints?: { data?: { about?: unknown } }[] }>().endpoints?.[0]?.data?.about;
  } catch (error) {
    if (!isUnanswered(error)) throw error;
    return undefined;
  }
}
