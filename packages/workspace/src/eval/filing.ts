import { existsSync } from "node:fs";
import { join } from "node:path";
import type { EvalReport } from "@ideasmith/protocol";
import { toMarkdown, wholeEvalBlocks } from "@ideasmith/reports";
import { FORGE_FOLDER } from "../forge/filing.ts";
import { asJson, writeIfMissing } from "../output/write.ts";

function filesOf({ date, runId }: EvalReport): [string, string] {
  const stem = `${FORGE_FOLDER}/${date}-eval-${runId}`;
  return [`${stem}.md`, `${stem}.json`];
}

export const withEvalFiles = (root: string, report: EvalReport): EvalReport => ({
  ...report,
  files: filesOf(report).filter((file) => existsSync(join(root, file))),
});

export function fileEval(root: string, report: EvalReport): EvalReport {
  const files = filesOf(report);
  const filed = { ...report, files };
  writeIfMissing(root, files[0], () => toMarkdown(wholeEvalBlocks(filed)));
  writeIfMissing(root, files[1], () => asJson(filed));
  return filed;
}
