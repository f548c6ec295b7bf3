import { type RunState, type Spend, spendOf } from "@ideasmith/protocol";
import { oneLine } from "@ideasmith/rubrics";
import { standingOf } from "./terminal/standing.ts";

export interface Summary {
  runId: string;
  status: "completed" | "cancelled" | "rejected" | "waiting" | "running" | "interrupted";
  reason: string | undefined;
  startedAt: string | undefined;
  name: string;
  spend: Spend;
}

const NAME_LENGTH = 60;

export function summaryOf(state: RunState, driven: boolean): Summary {
  const { id, finished, waiting, requested } = state;
  const name = standingOf(state).name ?? oneLine(requested?.request.idea ?? "");
  const going = driven ? "running" : "interrupted";
  return {
    runId: id,
    status: finished?.status ?? (waiting ? "waiting" : going),
    reason: finished ? ("reason" in finished ? finished.reason : undefined) : waiting?.reason,
    startedAt: (requested ?? finished)?.at,
    name: [...name].slice(0, NAME_LENGTH).join(""),
    spend: spendOf(state),
  };
}
