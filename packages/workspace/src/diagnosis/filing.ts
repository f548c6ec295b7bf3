import { existsSync } from "node:fs";
import { join } from "node:path";
import { DiagnosisReport, type DiagnosisRequest, type StoredIdea } from "@ideasmith/protocol";
import { scoreText, severityText } from "@ideasmith/reports";
import { firstNumbered, required } from "@ideasmith/rubrics";
import { describeIdea, type Filing } from "../history/filing.ts";
import { digestOf, type History, type ResultEntry } from "../history/history.ts";
import { folderWithKey, IDEAS_FOLDER } from "./folders.ts";
import { contentOf, latestDiagnosisIn, requestedAtOf } from "./result-files.ts";
import { ownAs, RESULT_NAMES, writeDiagnosis } from "./write-diagnosis.ts";

type Diagnosed = Pick<DiagnosisReport, "runId" | "idea">;

const keyFor = ({ runId, idea }: Diagnosed): string => digestOf("diagnose", runId, idea);

export const diagnosedIdea = (history: History, report: Diagnosed): StoredIdea | undefined =>
  history.withId(history.results.get(keyFor(report))?.idea?.id);

const outcomeText = (report: DiagnosisReport): string => `${scoreText(report)}; ${severityText(report)}`;

function entryFor(history: History, report: Diagnosed, slug: string, outcome: string, known?: StoredIdea): ResultEntry {
  const key = keyFor(report);
  const idea = describeIdea(history, known, { id: key, slug, title: slug }, outcome, [report.idea]);
  return { type: "result", runId: report.runId ?? "", kind: "diagnose", key, files: [], idea };
}

const folderAskedFor = ({ root }: History, { dossier: { folderKey } }: DiagnosisRequest): string | undefined =>
  folderKey ? folderWithKey(root, folderKey) : undefined;

export function fileDiagnosis(history: History, report: DiagnosisReport, request: DiagnosisRequest): DiagnosisReport {
  const asked = folderAskedFor(history, request);
  if (!diagnosedIdea(history, report)) {
    const named = asked ? history.inFolder(asked) : history.withId(request.ideaId);
    const withText = history.withText(report.idea);
    // The scores in a folder are the user's, so new scores for its mere text begin another idea.
    const same = named ?? (asked || withText?.folder ? undefined : withText);
    history.append(entryFor(history, report, report.idea_slug, outcomeText(report), same));
  }
  const idea = required(diagnosedIdea(history, report), "the diagnosed idea");
  if (asked) return writeDiagnosis(history.root, asked, report);
  const isFree = (name: string): boolean => !existsSync(join(history.root, IDEAS_FOLDER, name));
  idea.folder ??= join(IDEAS_FOLDER, firstNumbered(idea.slug, isFree));
  return writeDiagnosis(history.root, idea.folder, { ...report, idea_slug: idea.slug });
}

export const DIAGNOSIS_FILING: Filing<"diagnose"> = {
  file: fileDiagnosis,

  locate(history, report) {
    const folder = diagnosedIdea(history, report)?.folder;
    const files = folder ? RESULT_NAMES.flatMap((result) => ownAs(history.root, folder, result, report) ?? []) : [];
    return { ...report, files };
  },

  // Also where a later diagnosis of the idea has taken its place.
  isFiled(history, report, request) {
    const folder = folderAskedFor(history, request) ?? diagnosedIdea(history, report)?.folder;
    return folder !== undefined && requestedAtOf(latestDiagnosisIn(history.root, folder)) >= report.requestedAt;
  },

  findUnrecorded(history) {
    const { root } = history;
    for (const known of history.ideas.values()) {
      const { folder, slug, events } = known;
      if (!folder || events.some(({ kind }) => kind === "diagnose")) continue;
      const latest = DiagnosisReport.safeParse(latestDiagnosisIn(root, folder)?.content).data;
      if (!latest) continue;
      const at = new Date(latest.requestedAt);
      // The run that made the folder, where a later one has replaced its results.
      const { runId } = contentOf(root, join(folder, "scores.json"));
      if (typeof runId === "string" && runId !== latest.runId)
        history.addFound(entryFor(history, { runId, idea: latest.idea }, slug, "scored", known), at);
      if (latest.runId) history.addFound(entryFor(history, latest, slug, outcomeText(latest), known), at);
    }
  },
};
