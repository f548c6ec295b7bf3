import {
  type Cap,
  countOrphaned,
  type Estimate,
  isCall,
  modelCallsOf,
  type RunState,
  usdOf,
} from "@ideasmith/protocol";
import { inCents, sum } from "@ideasmith/rubrics";

export interface Commitment {
  calls: number;
  usd: number;
}

/** Every call made, and every try that may yet make one, at its worst. It comes from the journal, so it survives a restart. */
export function committedIn(state: RunState): Commitment {
  const tries = modelCallsOf(state).filter((made) => !made.outcome || isCall(made));
  const { calls, usd } = countOrphaned(state);
  return { calls: tries.length + calls, usd: sum(tries.map(usdOf)) + usd };
}

/** Why one more call would pass the cap, if it would. */
export function objectionTo(worstUsd: number, { calls, usd }: Commitment, cap: Cap): string | undefined {
  if (calls >= cap.maxCalls) return `The run has reached its cap of ${cap.maxCalls} calls.`;
  if (cap.maxUsd === null || usd + worstUsd <= cap.maxUsd) return undefined;
  return `The run's next call could cost up to $${worstUsd.toFixed(2)}, which would pass the cap of $${cap.maxUsd}.`;
}

/** A cap that leaves the usual room for what the run has still to do, however much it has lost. Never a lower one. */
export function capToFinish(worstUsd: number, used: Commitment, lost: Commitment, cap: Cap, usual: Estimate): Cap {
  const usualCalls = usual.maxCalls + lost.calls;
  const usd = Math.max((usual.maxUsd ?? 0) + lost.usd, (used.usd + worstUsd) * 1.5);
  return {
    maxCalls: Math.max(cap.maxCalls, used.calls < usualCalls ? usualCalls : Math.ceil(used.calls * 1.5)),
    maxUsd: cap.maxUsd === null ? null : Math.max(cap.maxUsd, inCents(usd)),
  };
}
