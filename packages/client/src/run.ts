import {
  type Dimension,
  type JobKind,
  type Pause,
  type Report,
  type RunState,
  type Spend,
  spendOf,
} from "@ideasmith/protocol";
import type { Progress } from "@ideasmith/reports";
import { required } from "@ideasmith/rubrics";

/** A run that has not come to a result, as `--json` prints it. */
export type StoppedRun =
  | ({ runId: string; status: "waiting"; waiting: number; spend: Spend } & Pause)
  | { runId: string; status: "cancelled" | "rejected"; reason: string; spend: Spend }
  | { runId: string; status: "running"; reason: "detached" }
  | { runId: string; status: "interrupted"; reason: "interrupted" }
  // An offline diagnosis that lacks the root causes of these dimensions.
  | { runId: null; status: "waiting"; reason: "cause"; idea_slug: string | null; unsettled: Dimension[] };

export type RunResult<Kind extends JobKind = JobKind> = Report<Kind> | StoppedRun;

export interface Run<Kind extends JobKind = JobKind> {
  /** Null for a diagnosis that needs no call, and so is no run. */
  id: Kind extends "diagnose" ? string | null : string;
  /** The listener hears where the run stands now, and again after each of its records. */
  onProgress(listener: (progress: Progress) => void): void;
  /** Resolves once the run has ended and its files are written, or once it needs a person. */
  result(): Promise<RunResult<Kind>>;
}

export type RunOutcome = "completed" | "waiting" | "failed";

/** A run that waits because something is wrong counts as failed. */
export function classifyResult(result: RunResult): RunOutcome {
  if (result.status === "completed" || result.status === "running") return "completed";
  return result.status === "waiting" && !("hint" in result) ? "waiting" : "failed";
}

export const settledRun = (id: string | null, result: RunResult): Run => ({
  id,
  onProgress() {},
  result: async () => result,
});

export const interruptedResult = (runId: string): RunResult => ({
  runId,
  status: "interrupted",
  reason: "interrupted",
});

export function toRunResult(state: RunState): RunResult {
  const { id: runId, finished } = state;
  if (finished?.status === "completed") return finished.result;
  if (finished) return { runId, status: finished.status, reason: finished.reason, spend: spendOf(state) };
  const { type: _type, format: _format, at: _at, n, ...pause } = required(state.waiting, "the reason for the pause");
  return { runId, status: "waiting", waiting: n, ...pause, spend: spendOf(state) };
}
