import { type Cap, type JobRequest, type RunState, type Spend, settledSpendOf, spendOf } from "@ideasmith/protocol";
import { cutTo, expectedCalls, planFor, shortened, subjectOf } from "@ideasmith/rubrics";
import { costText, dollars } from "../amounts.ts";
import { readProgress } from "../jobs.ts";
import type { RunProgress } from "./progress.ts";

export interface RunSummary {
  runId: string;
  kind: JobRequest["kind"] | undefined;
  status: "completed" | "cancelled" | "rejected" | "waiting" | "running" | "interrupted";
  reason: string | undefined;
  startedAt: string | undefined;
  name: string;
  spend: Spend;
}

export type ListedRun = RunSummary | { runId: string; status: "unreadable"; reason: string };

/** The newest runs, and how many there are in all. */
export interface RunList {
  runs: ListedRun[];
  total: number;
}

const NAME_LENGTH = 60;

export function summaryOf(state: RunState, driven: boolean): RunSummary {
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

/** Where a run stands after its latest record. */
export interface Progress extends RunProgress {
  runId: string;
  name: string;
  /** Of the calls that have ended, so it only ever grows. */
  spend: Spend;
  /** The most calls that it is now expected to make, and whether it will make just so many. */
  expectedCalls: number;
  exact: boolean;
  cap: Cap | null;
}

export function toProgress(state: RunState, request: JobRequest): Progress {
  const progress = readProgress(state);
  return {
    ...progress,
    runId: state.id,
    name: progress.name ?? cutTo(subjectOf(request), NAME_LENGTH),
    spend: settledSpendOf(state),
    expectedCalls: expectedCalls(state, request),
    exact: planFor(request).isExact(request),
    cap: state.terms?.cap ?? null,
  };
}

export function progressText({ spend, expectedCalls: expected, exact, cap }: Progress): string {
  const cost = spend.usd === null || (spend.calls === 0 && cap?.maxUsd === null) ? "" : `, ${costText(spend)}`;
  const most = cost && cap?.maxUsd ? ` of at most ${dollars(cap.maxUsd)}` : "";
  return `${spend.calls} of ${exact ? "" : "at most "}${expected} calls${cost}${most}`;
}
