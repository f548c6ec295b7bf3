import {
  completedReport,
  type DiscoveryReport,
  type JobKind,
  notesOf,
  type Report,
  type RunState,
} from "@ideasmith/protocol";
import { required } from "@ideasmith/rubrics";
import { CHAIN_FILING } from "./chain/filing.ts";
import { DIAGNOSIS_FILING } from "./diagnosis/filing.ts";
import { DISCOVERY_FILING } from "./discovery/filing.ts";
import { FORGE_FILING } from "./forge/filing.ts";
import type { Filing } from "./history/filing.ts";
import { History } from "./history/history.ts";
import { PLAIN_FILING } from "./history/report-files.ts";
import { whileWriting } from "./output/store.ts";

/** Diagnoses are looked for first, so that a forge finds the idea that it was made from. */
const FILINGS: { [Kind in JobKind]?: Filing<Kind> } = {
  discover: DISCOVERY_FILING,
  diagnose: DIAGNOSIS_FILING,
  forge: FORGE_FILING,
  run: CHAIN_FILING,
};

const filingFor = ({ kind }: Report): Filing<JobKind> => FILINGS[kind] ?? PLAIN_FILING;

export function readHistory(root: string): History {
  const history = new History(root);
  for (const filing of Object.values(FILINGS)) filing.findUnrecorded?.(history);
  return history;
}

/** Nobody else writes between the reading and the end of `work`, so a slug or a name that is free stays free. */
export const changeHistory = <Result>(
  root: string,
  work: (history: History) => Result | Promise<Result>,
): Promise<Result> => whileWriting(root, () => work(readHistory(root)));

export function fileReport(root: string, report: Report, state: RunState): Promise<Report> {
  const { request } = required(state.requested, "the request");
  return changeHistory(root, (history) => filingFor(report).file(history, report, request, state));
}

/** Files a chain's discovery as soon as it is done, since a person may take days to choose from it. */
export async function fileDiscoverySoFar(root: string, state: RunState): Promise<DiscoveryReport | undefined> {
  const request = state.requested?.request;
  const discovery = request?.kind === "run" && request.discovery;
  const [noted] = notesOf(state, "discovered");
  if (!discovery || !noted) return undefined;
  return changeHistory(root, (history) => DISCOVERY_FILING.file(history, noted.report, discovery, state));
}

export const locateReport = (history: History, report: Report): Report => filingFor(report).locate(history, report);

/** Whether the run has a result that was never written, here or by an orchestrator. */
export function isUnfiled(history: History, state: RunState): boolean {
  const report = completedReport(state);
  if (!report || !state.requested || report.files.length > 0) return false;
  return !filingFor(report).isFiled(history, report, state.requested.request);
}
