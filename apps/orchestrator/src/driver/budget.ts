import { type Cap, type Estimate, modelCallsOf, type RunState, settledUsd } from "@ideasmith/protocol";
import { inCents } from "@ideasmith/rubrics";

export interface Commitment {
  calls: number;
  usd: number;
  /** How many of the calls have no outcome yet, and so count at their worst. */
  open: number;
}

/** Settled usage plus every queued try without an outcome. It comes from the journal, so it survives a restart. */
export function committedIn(state: RunState): Commitment {
  const tries = modelCallsOf(state).filter(({ outcome }) => outcome?.status !== "blocked");
  return {
    calls: tries.length,
    usd: tries.reduce((sum, made) => sum + (made.outcome ? settledUsd(made) : made.queued.worstUsd), 0),
    open: tries.filter(({ outcome }) => !outcome).length,
  };
}

/** Why one more call would pass the cap, if it would. */
export function objectionTo(worstUsd: number, { calls, usd }: Commitment, cap: Cap): string | undefined {
  if (calls >= cap.maxCalls) return `The run has reached its cap of ${cap.maxCalls} calls.`;
  if (cap.maxUsd === null || usd + worstUsd <= cap.maxUsd) return undefined;
  const [spent, next] = [usd, worstUsd].map((amount) => `$${amount.toFixed(2)}`);
  return `The run has spent ${spent}, and its next call could cost up to ${next}, which would pass the cap of $${cap.maxUsd}.`;
}

/** The usual cap or, for a run that has outgrown it, half as much again as the run has used. Never a lower one. */
export function capToFinish(worstUsd: number, { calls, usd }: Commitment, cap: Cap, usual: Estimate): Cap {
  const inDollars = (agreed: number): number => Math.max(agreed, usual.maxUsd ?? 0, inCents((usd + worstUsd) * 1.5));
  return {
    maxCalls: Math.max(cap.maxCalls, calls < usual.maxCalls ? usual.maxCalls : Math.ceil(calls * 1.5)),
    maxUsd: cap.maxUsd === null ? null : inDollars(cap.maxUsd),
  };
}
