import { setTimeout } from "node:timers/promises";
import type { Failure, Meter } from "@ideasmith/protocol";
import type { Backend, Call, Replied } from "./backends/backend.ts";
import { Dialect } from "./dialect.ts";
import { type Busy, remedyFor, resumeAfter } from "./remedies.ts";

interface Clock {
  now(): number;
  sleep(ms: number, signal: AbortSignal): Promise<void>;
}

const REAL_CLOCK: Clock = { now: () => Date.now(), sleep: (ms, signal) => setTimeout(ms, undefined, { signal }) };

export interface RetryOptions {
  /** How long to bear with an overloaded server. */
  seconds: number;
  onWait(problem: string, ms: number): void;
  clock?: Clock;
}

/** A rate limit always passes, while a server that cannot be reached is mostly a wrong address. */
const SHARE_OF_PATIENCE: Record<Busy["cause"], number> = { "rate-limit": 10, overloaded: 1, unreachable: 0.25 };

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 30_000;
/** A reply that the server broke off may be billed, so the next try waits longer than after a refusal. */
const WAIT_AFTER_A_BREAK_MS = 3_000;

const HINTS: Record<Busy["cause"], string> = {
  "rate-limit": "Wait a while, or lower IDEASMITH_SLOTS.",
  overloaded: "Wait until it is back, or use another model.",
  unreachable: "Check the address, the network, and that the server runs.",
};

export type RetryingCall = (call: Call, signal: AbortSignal, meter: Meter) => Promise<Replied | Failure>;

/**
 * Repeats what was not billed: at once in another form, or after a wait.
 * A rate limit holds back every call to this back end, not only the one that met it.
 */
export function withRetries(backend: Backend, { seconds, onWait, clock = REAL_CLOCK }: RetryOptions): RetryingCall {
  const { provider } = backend;
  const dialects = new Map<string, Dialect>();
  let quietUntil = 0;
  const holdBack = (ms: number): void => {
    quietUntil = Math.max(quietUntil, clock.now() + ms);
  };

  return async (call, signal, meter) => {
    const { model } = call;
    const dialect = dialects.get(model) ?? new Dialect(backend.changes);
    dialects.set(model, dialect);
    const started = clock.now();
    for (let waits = 0; ; ) {
      while (clock.now() < quietUntil) await clock.sleep(quietUntil - clock.now(), signal);
      signal.throwIfAborted();
      await meter.beforeRequest();
      const form = dialect.formOf(call);
      const answer = await backend.complete({ ...call, maxTokens: form.maxTokens }, form.changes, signal);
      if (answer.status === "replied") return answer;
      if (answer.status === "broken") {
        if (answer.byServer) holdBack(WAIT_AFTER_A_BREAK_MS);
        return { status: "broken", problem: `${provider.name} broke off its reply: ${answer.words}`, model };
      }

      const hasAnotherForm = answer.status === "rejected" && dialect.learn(call, form, answer);
      await meter.unbilled();
      if (hasAnotherForm) continue;
      const remedy = answer.status === "blocked" ? answer : remedyFor(answer, provider, model, clock.now());
      if (remedy.status === "blocked") return remedy;

      const { cause, problem, retryAfterMs = 0 } = remedy;
      const backOff = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** waits++) * (0.5 + Math.random() / 2);
      const wait = Math.max(backOff, retryAfterMs);
      if (clock.now() + wait - started > seconds * 1000 * SHARE_OF_PATIENCE[cause]) {
        return {
          status: "blocked",
          problem,
          hint: retryAfterMs > LONGEST_WAIT_MS ? resumeAfter(clock.now() + wait) : HINTS[cause],
        };
      }
      onWait(problem, wait);
      if (cause === "rate-limit") holdBack(wait);
      else await clock.sleep(wait, signal);
    }
  };
}
