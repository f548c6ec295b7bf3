import type { JobKind, RunState } from "@ideasmith/protocol";
import type { Block } from "./blocks.ts";
import { CHAIN_REPORT } from "./chain/report.ts";
import { DIAGNOSIS_REPORT } from "./diagnosis/report.ts";
import { DISCOVERY_REPORT } from "./discovery/report.ts";
import { EVAL_REPORT } from "./eval/report.ts";
import { FORGE_REPORT } from "./forge/report.ts";
import type { JobReport } from "./job-report.ts";
import { bracketProgress, type RunProgress } from "./runs/progress.ts";
import { taskResults } from "./runs/so-far.ts";

const REPORTS: { [Kind in JobKind]: JobReport<Kind> } = {
  forge: FORGE_REPORT,
  discover: DISCOVERY_REPORT,
  diagnose: DIAGNOSIS_REPORT,
  run: CHAIN_REPORT,
  eval: EVAL_REPORT,
};

export const reportFor = ({ kind }: { kind: JobKind }): JobReport<JobKind> => REPORTS[kind];

/** How far a run has come, read from its journal alone. */
export function readProgress(state: RunState): RunProgress {
  const request = state.requested?.request;
  return (request && reportFor(request).progress?.(state, request)) ?? bracketProgress(state);
}

/** What an unfinished run has paid for, so that no failure of a later step withholds it. */
export function resultsSoFar(state: RunState): Block[] {
  const request = state.requested?.request;
  return (request && reportFor(request).soFar?.(state, request)) ?? taskResults(state);
}
