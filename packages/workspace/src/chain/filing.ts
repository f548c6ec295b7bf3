import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ChainReport } from "@ideasmith/protocol";
import { memoBlocks, toMarkdown } from "@ideasmith/reports";
import { DIAGNOSIS_FILING, diagnosedIdea, fileDiagnosis } from "../diagnosis/filing.ts";
import { DISCOVERY_FILING } from "../discovery/filing.ts";
import { FORGE_FILING, fileForge } from "../forge/filing.ts";
import { existing, type Filing, freeNames, unownedReports } from "../history/filing.ts";
import { digestOf, type History } from "../history/history.ts";
import { writeIfMissing } from "../output/write.ts";

const keyFor = (runId: string, date: string): string => digestOf("run", runId, date);

const memoOf = (history: History, { runId, date }: ChainReport): string[] | undefined =>
  history.results.get(keyFor(runId, date))?.files;

function withFiles(report: ChainReport, memo: string[]): ChainReport {
  const parts = [report.discovery, ...report.ideas.flatMap(({ diagnosis, forge }) => [diagnosis, forge])];
  return { ...report, files: [...memo, ...parts.flatMap((part) => part?.files ?? [])] };
}

export const CHAIN_FILING: Filing<"run"> = {
  async file(history, report, request, state) {
    const { runId, kind, date } = report;
    const discovery =
      report.discovery &&
      request.discovery &&
      (await DISCOVERY_FILING.file(history, report.discovery, request.discovery, state));
    const ideas = report.ideas.map((idea) => {
      // The history may have given a discovered idea another slug than its run did.
      const place = report.discovery?.ideas.findIndex(({ slug }) => slug === idea.diagnosis.idea_slug) ?? -1;
      const ideaId = history.ideas.get(discovery?.ideas[place]?.slug ?? "")?.id ?? request.diagnosis.ideaId;
      const diagnosis = fileDiagnosis(history, idea.diagnosis, { ...request.diagnosis, ideaId });
      const forge = idea.forge && fileForge(history, idea.forge, { ideaId: diagnosedIdea(history, diagnosis)?.id });
      return { diagnosis, forge };
    });
    const stem = `${date}-${ideas[0]?.diagnosis.idea_slug ?? "discovery"}-memo`;
    const files = memoOf(history, report) ?? freeNames(history, stem, [".md"]);
    if (!memoOf(history, report)) history.append({ type: "result", runId, kind, key: keyFor(runId, date), files });
    const filed = { ...report, discovery, ideas };
    for (const memo of files) writeIfMissing(history.root, memo, () => toMarkdown(memoBlocks(filed)));
    return withFiles(filed, files);
  },

  locate(history, report) {
    const discovery = report.discovery && DISCOVERY_FILING.locate(history, report.discovery);
    const ideas = report.ideas.map(({ diagnosis, forge }) => ({
      diagnosis: DIAGNOSIS_FILING.locate(history, diagnosis),
      forge: forge && FORGE_FILING.locate(history, forge),
    }));
    return withFiles({ ...report, discovery, ideas }, existing(history, memoOf(history, report)));
  },

  // The memo is written last.
  isFiled: (history, report) => existing(history, memoOf(history, report)).length > 0,

  findUnrecorded(history) {
    for (const memo of unownedReports(history, /-memo(-\d+)?\.md$/)) {
      const text = readFileSync(join(history.root, memo), "utf8").replaceAll("\\", "");
      const [, runId, date] = /^Run ([\w-]+), on (\d{4}-\d\d-\d\d)\./m.exec(text) ?? [];
      if (!runId || !date || history.results.has(keyFor(runId, date))) continue;
      history.addFound({ type: "result", runId, kind: "run", key: keyFor(runId, date), files: [memo] });
    }
  },
};
