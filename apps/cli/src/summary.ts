import { type JobRequest, type RunState, type Spend, spendOf } from "@ideasmith/protocol";
import { subjectOf } from "@ideasmith/rubrics";
import { standingOf } from "./terminal/standing.ts";

export interface Summary {
  runId: string;
  kind: JobRequest["kind"] | undefined;
  status: "completed" | "cancelled" | "rejected" | "waiting" | "running" | "interrupted";
  reason: string | undefined;
  startedAt: string | undefined;
  name: string;
  spend: Spend;
}

const NAME_LENGTH = 60;

export function summaryOf(state: RunState, driven: boolean): Summary {
  const { id, finished, waiting, requested } = state;
  const name = standingOf(state).name ?? (requested ? subjectOf(requested.request) : "");
  const going = driven ? "running" : "interrupted";
  return {
    runId: id,
    kind: requested?.request.kind,
    status: finished?.status ?? (waiting ? "waiting" : going),
    reason: finished ? ("reason" in finished ? finished.reason : undefined) : waiting?.reason,
    startedAt: (requested ?? finished)?.at,
    name: [...name].slice(0, NAME_LENGTH).join(""),
    spend: spendOf(state),
  };
}
