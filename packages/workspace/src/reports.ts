import type { ChainReport, JobRequest, Report, RunState } from "@ideasmith/protocol";
import {
  type Block,
  diagnosisBlocks,
  discoveryBlocks,
  evalBlocks,
  memoBlocks,
  reportBlocks,
  resultBlocks,
  transcriptBlocks,
  wholeDiagnosisBlocks,
  wholeEvalBlocks,
} from "@ideasmith/reports";
import { required } from "@ideasmith/rubrics";
import { fileChain, isPipelineFiled, withPipelineFiles } from "./chain/filing.ts";
import { fileDiagnosis, isDiagnosisFiled, withDiagnosisFiles } from "./diagnosis/filing.ts";
import { fileDiscovery, isDiscoveryFiled, withDiscoveryFiles } from "./discovery/filing.ts";
import { fileEval, withEvalFiles } from "./eval/filing.ts";
import { withForgeFiles, writeForgeFiles } from "./forge/filing.ts";
import { whileWriting } from "./output/store.ts";

/** How one kind of job's result is shown and stored. */
interface Presentation<Request, Result> {
  /** What a person reads first. */
  summary(report: Result): Block[];
  whole(report: Result): Block[];
  /** Introduces the first of its files. */
  mainFile: string;
  /** Writes whichever of its files are missing, and gives the report with their names. */
  file(root: string, report: Result, request: Request, state: RunState): Result | Promise<Result>;
  /** The report, with the names of those files that exist. */
  withFiles(root: string, report: Result): Result;
  /** Whether its files are there, so that the journal is not the only copy. */
  isFiled(root: string, report: Result, request: Request): boolean;
}

const wholeChainBlocks = (report: ChainReport): Block[] => [
  ...memoBlocks(report),
  ...(report.discovery ? reportBlocks(report.discovery) : []),
  ...report.ideas.flatMap(({ diagnosis, forge }) => [
    ...wholeDiagnosisBlocks(diagnosis),
    ...(forge ? transcriptBlocks(forge) : []),
  ]),
];

const PRESENTATIONS: {
  [Kind in Report["kind"]]: Presentation<Extract<JobRequest, { kind: Kind }>, Extract<Report, { kind: Kind }>>;
} = {
  forge: {
    summary: resultBlocks,
    whole: transcriptBlocks,
    mainFile: "Why every other direction lost",
    file: writeForgeFiles,
    withFiles: withForgeFiles,
    isFiled: (root, report) => withForgeFiles(root, report).files.length === 2,
  },
  discover: {
    summary: discoveryBlocks,
    whole: reportBlocks,
    mainFile: "The whole report",
    file: fileDiscovery,
    withFiles: withDiscoveryFiles,
    isFiled: isDiscoveryFiled,
  },
  diagnose: {
    summary: diagnosisBlocks,
    whole: wholeDiagnosisBlocks,
    mainFile: "Saved as",
    file: fileDiagnosis,
    withFiles: withDiagnosisFiles,
    isFiled: isDiagnosisFiled,
  },
  run: {
    summary: memoBlocks,
    whole: wholeChainBlocks,
    mainFile: "This memo",
    file: fileChain,
    withFiles: withPipelineFiles,
    isFiled: isPipelineFiled,
  },
  eval: {
    summary: evalBlocks,
    whole: wholeEvalBlocks,
    mainFile: "Every text, and the evaluator's grounds",
    file: fileEval,
    withFiles: withEvalFiles,
    isFiled: (root, report) => withEvalFiles(root, report).files.length === 2,
  },
};

export const presentationOf = ({ kind }: Report): Presentation<JobRequest, Report> => PRESENTATIONS[kind];

export async function fileReport(root: string, report: Report, state: RunState): Promise<Report> {
  const { request } = required(state.requested, "the request");
  return whileWriting(root, () => presentationOf(report).file(root, report, request, state));
}

/** Whether the run has a result that was never written, here or by an orchestrator. */
export function isUnfiled(root: string, { finished, requested }: RunState): boolean {
  if (finished?.status !== "completed" || !requested || finished.result.files.length > 0) return false;
  return !presentationOf(finished.result).isFiled(root, finished.result, requested.request);
}
