import type { JobKind, Report } from "@ideasmith/protocol";
import { reportFor, toMarkdown } from "@ideasmith/reports";
import { asJson, writeIfMissing } from "../output/write.ts";
import { existing, type Filing, REPORTS_FOLDER } from "./filing.ts";

/** Writes whichever of the transcript and its sidecar is missing. Nothing is overwritten, so a reader's own notes are safe. */
export function writeReportFiles(root: string, report: Report): void {
  const [transcript = "", sidecar = ""] = report.files;
  writeIfMissing(root, sidecar, () => asJson(report));
  writeIfMissing(root, transcript, () => toMarkdown(reportFor(report).whole(report)));
}

function namesOf(report: Report): string[] {
  const stem = `${REPORTS_FOLDER}/${"date" in report ? `${report.date}-` : ""}${report.kind}-${report.runId}`;
  return [`${stem}.md`, `${stem}.json`];
}

/** For a job that is about no idea of the workspace. Its files bear its run's id, so it needs no entry. */
export const PLAIN_FILING: Filing<JobKind> = {
  file({ root }, report) {
    const filed = { ...report, files: namesOf(report) };
    writeReportFiles(root, filed);
    return filed;
  },
  locate: (history, report) => ({ ...report, files: existing(history, namesOf(report)) }),
  isFiled: (history, report) => existing(history, namesOf(report)).length === 2,
};
