import { type JobRequest, type RunState, type Spend, spendOf } from "@ideasmith/protocol";
import { shortened, subjectOf } from "@ideasmith/rubrics";
import { readProgress } from "./progress.ts";

export interface Summary {
  runId: string;
  kind: JobRequest["kind"] | undefined;
  status: "completed" | "cancelled" | "rejected" | "waiting" | "running" | "interrupted";
  reason: string | undefined;
  startedAt: string | undefined;
  name: string;
  spend: Spend;
}

export type Listed = Summary | { runId: string; status: "unreadable"; reason: string };

/** The newest runs, and how many there are in all. */
export interface Listing {
  runs: Listed[];
  total: number;
}

const NAME_LENGTH = 60;

export function summaryOf(state: RunState, driven: boolean): Summary {
  const { id, finished, waiting, requested } = state;
  const name = readProgress(state).name ?? (requested ? subjectOf(requested.request) : "");
  const going = driven ? "running" : "interrupted";
  return {
    runId: id,
    kind: requested?.request.kind,
    status: finished?.status ?? (waiting ? "waiting" : going),
    reason: finished ? ("reason" in finished ? finished.reason : undefined) : waiting?.reason,
    startedAt: (requested ?? finished)?.at,
    name: shortened(name, NAME_LENGTH),
    spend: spendOf(state),
  };
}
