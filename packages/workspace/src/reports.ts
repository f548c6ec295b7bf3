import type { JobRequest, PipelineReport, Report, RunState } from "@ideasmith/protocol";
import { present } from "@ideasmith/rubrics";
import { diagnosisBlocks, wholeDiagnosisBlocks } from "./diagnosis/blocks.ts";
import { fileDiagnosis, withDiagnosisFiles } from "./diagnosis/filing.ts";
import { fileDiscovery, withDiscoveryFiles } from "./discovery/filing.ts";
import { discoveryBlocks, reportBlocks } from "./discovery/output/report-blocks.ts";
import { evalBlocks, wholeEvalBlocks } from "./eval/blocks.ts";
import { fileEval, withEvalFiles } from "./eval/filing.ts";
import { withForgeFiles, writeForgeFiles } from "./forge/report-files.ts";
import { resultBlocks } from "./forge/result-blocks.ts";
import { transcriptBlocks } from "./forge/transcript-blocks.ts";
import type { Block } from "./output/blocks.ts";
import { filePipeline, withPipelineFiles } from "./pipeline/filing.ts";
import { memoBlocks } from "./pipeline/memo.ts";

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
}

const wholeChainBlocks = (report: PipelineReport): Block[] => [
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
  },
  discover: {
    summary: discoveryBlocks,
    whole: reportBlocks,
    mainFile: "The whole report",
    file: fileDiscovery,
    withFiles: withDiscoveryFiles,
  },
  diagnose: {
    summary: diagnosisBlocks,
    whole: wholeDiagnosisBlocks,
    mainFile: "Saved as",
    file: fileDiagnosis,
    withFiles: withDiagnosisFiles,
  },
  run: {
    summary: memoBlocks,
    whole: wholeChainBlocks,
    mainFile: "This memo",
    file: filePipeline,
    withFiles: withPipelineFiles,
  },
  eval: {
    summary: evalBlocks,
    whole: wholeEvalBlocks,
    mainFile: "Every text, and the evaluator's grounds",
    file: fileEval,
    withFiles: withEvalFiles,
  },
};

export const presentationOf = ({ kind }: Report): Presentation<JobRequest, Report> => PRESENTATIONS[kind];

export async function fileReport(root: string, report: Report, state: RunState): Promise<Report> {
  return presentationOf(report).file(root, report, present(state.requested, "the request").request, state);
}
