import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type ChainReport, type ChainRequest, notesOf, type RunState } from "@ideasmith/protocol";
import { memoBlocks, toMarkdown } from "@ideasmith/reports";
import { firstNumbered } from "@ideasmith/rubrics";
import { fileDiagnosis, withDiagnosisFiles } from "../diagnosis/filing.ts";
import { fileDiscovery, withDiscoveryFiles } from "../discovery/filing.ts";
import { FORGE_FOLDER, withForgeFiles, writeForgeFiles } from "../forge/filing.ts";
import { whileWriting } from "../output/store.ts";
import { writeIfMissing } from "../output/write.ts";

/** The run's own memo if it has one, and otherwise the first name that is free. */
function memoPath(root: string, { runId, date, ideas }: ChainReport): string {
  const mark = toMarkdown([{ kind: "paragraph", text: `Run ${runId}, on` }]).trim();
  const fits = (path: string): boolean => !existsSync(path) || readFileSync(path, "utf8").includes(mark);
  const stem = `${FORGE_FOLDER}/${date}-${ideas[0]?.diagnosis.idea_slug ?? "discovery"}-memo`;
  return `${firstNumbered(stem, (one) => fits(join(root, `${one}.md`)))}.md`;
}

const filesOfParts = ({ discovery, ideas }: ChainReport): string[] =>
  [discovery, ...ideas.flatMap(({ diagnosis, forge }) => [diagnosis, forge])].flatMap((part) => part?.files ?? []);

/** Files a chain's discovery as soon as it is done, since a person may take days to choose from it. Gives its report's name. */
export async function fileChainSoFar(root: string, state: RunState): Promise<string | undefined> {
  const request = state.requested?.request;
  const [discovered] = notesOf(state, "discovered");
  if (request?.kind !== "run" || !request.discovery || !discovered) return undefined;
  const { discovery } = request;
  return (await whileWriting(root, () => fileDiscovery(root, discovered.report, discovery, state))).files[0];
}

export async function fileChain(
  root: string,
  report: ChainReport,
  request: ChainRequest,
  state: RunState,
): Promise<ChainReport> {
  const discovery =
    report.discovery && request.discovery && (await fileDiscovery(root, report.discovery, request.discovery, state));
  const ideas = report.ideas.map(({ diagnosis, forge }) => ({
    diagnosis: fileDiagnosis(root, diagnosis, request.diagnosis),
    forge: forge && writeForgeFiles(root, forge),
  }));
  const filed = { ...report, discovery, ideas };
  const memo = memoPath(root, report);
  writeIfMissing(root, memo, () => toMarkdown(memoBlocks(filed)));
  return { ...filed, files: [memo, ...filesOfParts(filed)] };
}

export function withPipelineFiles(root: string, report: ChainReport): ChainReport {
  const ideas = report.ideas.map(({ diagnosis, forge }) => ({
    diagnosis: withDiagnosisFiles(root, diagnosis),
    forge: forge && withForgeFiles(root, forge),
  }));
  const found = { ...report, discovery: report.discovery && withDiscoveryFiles(root, report.discovery), ideas };
  return {
    ...found,
    files: [...[memoPath(root, report)].filter((name) => existsSync(join(root, name))), ...filesOfParts(found)],
  };
}

/** The memo is written last. */
export const isPipelineFiled = (root: string, report: ChainReport): boolean =>
  existsSync(join(root, memoPath(root, report)));
