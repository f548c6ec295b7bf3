import { ForgeReport, ForgeResult } from "@ideasmith/protocol";
import { verdictsText } from "@ideasmith/reports";
import { slugOf } from "@ideasmith/rubrics";
import type { z } from "zod";
import { contentOf } from "../diagnosis/result-files.ts";
import { describeIdea, existing, type Filing, freeNames, unownedReports } from "../history/filing.ts";
import { digestOf, type History, type ResultEntry } from "../history/history.ts";
import { writeReportFiles } from "../history/report-files.ts";

/** As much of a report as its entry needs. */
const Forged = ForgeReport.pick({
  runId: true,
  kind: true,
  date: true,
  name: true,
  seed: true,
  verdict: true,
  numbers: true,
}).extend({
  result: ForgeResult.pick({ idea: true, pivot: true }),
});
type Forged = z.infer<typeof Forged>;

const keyFor = ({ kind, runId, seed, result }: Forged): string => digestOf(kind, runId, seed, result.idea);

function entryFor(history: History, report: Forged, files: string[], ideaId?: string): ResultEntry {
  const { runId, kind, name, seed, result, verdict, numbers } = report;
  const key = keyFor(report);
  const known = history.withId(ideaId) ?? history.withText(seed);
  const first = { id: ideaId ?? key, slug: slugOf(name), title: name };
  const outcome = verdict ? verdictsText(verdict, result.pivot) : result.pivot ? "a pivot" : "hardened";
  const idea = describeIdea(history, known, first, outcome, [...new Set([seed, result.idea])]);
  return { type: "result", runId, kind, key, files, idea, numbers };
}

function locate(history: History, report: ForgeReport): ForgeReport {
  const entry = history.results.get(keyFor(report));
  return { ...report, slug: history.withId(entry?.idea?.id)?.slug, files: existing(history, entry?.files) };
}

export function fileForge(history: History, report: ForgeReport, { ideaId }: { ideaId?: string }): ForgeReport {
  const key = keyFor(report);
  const files =
    history.results.get(key)?.files ?? freeNames(history, `${report.date}-${slugOf(report.name)}`, [".md", ".json"]);
  if (!history.results.has(key)) history.append(entryFor(history, report, files, ideaId));
  const filed = { ...locate(history, report), files };
  writeReportFiles(history.root, filed);
  return filed;
}

export const FORGE_FILING: Filing<"forge"> = {
  file: fileForge,
  locate,
  isFiled: (history, report) => locate(history, report).files.length === 2,
  findUnrecorded(history) {
    for (const sidecar of unownedReports(history, /\.json$/)) {
      const report = Forged.safeParse(contentOf(history.root, sidecar)).data;
      if (!report || history.results.has(keyFor(report))) continue;
      history.addFound(entryFor(history, report, [sidecar.replace(/json$/, "md"), sidecar]), new Date(report.date));
    }
  },
};
