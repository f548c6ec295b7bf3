import { setTimeout } from "node:timers/promises";
import type { Backend, Busy, Call, Fault, Replied } from "./backends/backend.ts";

interface Clock {
  now(): number;
  sleep(ms: number, signal: AbortSignal): Promise<void>;
}

const REAL_CLOCK: Clock = { now: () => Date.now(), sleep: (ms, signal) => setTimeout(ms, undefined, { signal }) };

export interface Patience {
  /** How long to bear with an overloaded server. */
  seconds: number;
  onWait(problem: string, ms: number): void;
  clock?: Clock;
}

/** A rate limit always passes, while a server that cannot be reached is mostly a wrong address. */
const SHARE_OF_PATIENCE: Record<Busy["cause"], number> = { "rate-limit": 10, overloaded: 1, unreachable: 0.25 };

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 30_000;

const HINTS: Record<Busy["cause"], string> = {
  "rate-limit": "Wait a while, or lower IDEASMITH_SLOTS.",
  overloaded: "Wait until it is back, or use another --model.",
  unreachable: "Check the address, the network, and that the server runs.",
};

export type PatientCall = (call: Call, signal: AbortSignal) => Promise<Replied | Exclude<Fault, Busy>>;

/** Repeats what was not billed. A rate limit holds back every call to this back end, not only the one that met it. */
export function patiently(backend: Backend, { seconds, onWait, clock = REAL_CLOCK }: Patience): PatientCall {
  let quietUntil = 0;
  return async (call, signal) => {
    const started = clock.now();
    for (let waits = 0; ; waits++) {
      while (clock.now() < quietUntil) await clock.sleep(quietUntil - clock.now(), signal);
      const answer = await backend.complete(call, signal);
      if (answer.status !== "busy") return answer;

      const backOff = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** waits) * (0.5 + Math.random() / 2);
      const wait = Math.max(backOff, answer.retryAfterMs ?? 0);
      if (clock.now() + wait - started > seconds * 1000 * SHARE_OF_PATIENCE[answer.cause]) {
        return { status: "blocked", problem: answer.problem, hint: HINTS[answer.cause] };
      }
      onWait(answer.problem, wait);
      if (answer.cause === "rate-limit") quietUntil = Math.max(quietUntil, clock.now() + wait);
      else await clock.sleep(wait, signal);
    }
  };
}
