import { existsSync, mkdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type DiagnosisReport, type DiagnosisRequest, Dimension } from "@ideasmith/protocol";
import { frontMatter } from "@ideasmith/reports";
import { DIMENSIONS, distinct, firstNumbered, marksOf } from "@ideasmith/rubrics";
import { asJson, writeIfMissing } from "../output/write.ts";
import { folderWithKey, IDEAS_FOLDER, ideaFolders } from "./folders.ts";
import {
  contentOf,
  latestDiagnosisIn,
  makeRoom,
  type ResultName,
  removeEarlier,
  requestedAtOf,
  setAside,
  storedAs,
  writeResult,
} from "./result-files.ts";
import { scoresFileOf } from "./scores-file.ts";

const RESULTS: ResultName[] = ["weaknesses", "pivot_options", "rescored"];

const ownAs = (root: string, folder: string, result: ResultName, { runId }: DiagnosisReport): string | undefined =>
  runId === null ? undefined : storedAs(root, folder, result).find(({ content }) => content.runId === runId)?.name;

function isOwn(root: string, folder: string, report: DiagnosisReport): boolean {
  if (report.runId === null || !statSync(resolve(root, folder)).isDirectory()) return false;
  return (
    contentOf(root, join(folder, "scores.json")).runId === report.runId ||
    ownAs(root, folder, "weaknesses", report) !== undefined
  );
}

/** The folder that this run made before, or else the first name that is free. Another idea's folder is never taken. */
function newFolder(root: string, report: DiagnosisReport): string {
  const fits = (folder: string): boolean => !existsSync(join(root, folder)) || isOwn(root, folder, report);
  return firstNumbered(join(IDEAS_FOLDER, report.idea_slug), fits);
}

function evidenceFile({ findings, detected_at }: DiagnosisReport, dimension: Dimension): object | undefined {
  const own = findings.filter((finding) => finding.dimension === dimension && marksOf(finding.sources).length > 0);
  const read = own.flatMap(({ sources }) => sources).filter(({ url, secondHand }) => url && !secondHand);
  const sources = distinct(read, ({ url }) => url ?? "").map(({ url, title, retrievedAt }) => ({
    url,
    title,
    accessed: retrievedAt.slice(0, 10),
  }));
  const claims = own.map(({ claim, verification, sources }) => ({
    claim,
    verification,
    sources: sources.map(({ url, quote, publishedAt }) => ({ url, quote, publishedAt })),
  }));
  return own.length > 0 ? { researched_at: detected_at, findings: claims, sources } : undefined;
}

/** The files of an idea that was scored here. They are the user's from then on, so none that exists is touched. */
function writeInputs(root: string, folder: string, report: DiagnosisReport): string[] {
  const { scored, idea, lane, idea_slug: slug, detected_at: day, runId } = report;
  if (!scored) return [];
  const contents: Record<string, string> = {
    "scores.json": asJson(scoresFileOf(scored, { slug, day, lane, runId })),
    "idea.md": `${frontMatter({ idea_slug: slug, business_model: lane })}${idea}\n`,
  };
  for (const dimension of Dimension.options) {
    const evidence = evidenceFile(report, dimension);
    if (evidence) contents[DIMENSIONS[dimension].files[0] ?? ""] = asJson(evidence);
  }
  for (const [file, content] of Object.entries(contents)) writeIfMissing(root, join(folder, file), () => content);
  return Object.keys(contents);
}

function resultsOf(report: DiagnosisReport): Record<ResultName, object | false> {
  const {
    idea_slug: slug,
    detected_at: day,
    lane,
    runId,
    pivot_options,
    drop_recommendation,
    dimension_scores: scores,
    dimension_rationale: rationale,
  } = report;
  return {
    weaknesses: report,
    pivot_options: (pivot_options.length > 0 || drop_recommendation !== null) && {
      idea_slug: slug,
      generated_at: day,
      pivot_options,
      drop_recommendation,
      runId,
    },
    rescored: report.rescored.length > 0 && {
      ...scoresFileOf({ scores, rationale }, { slug, day, lane, runId }),
      rescored_dimensions: report.rescored,
    },
  };
}

/** Replaces our three files in the folder, unless a later diagnosis has written them. */
export function writeDiagnosis(root: string, folder: string, given: DiagnosisReport): DiagnosisReport {
  const inputs = writeInputs(root, folder, given).map((file) => join(folder, file));
  mkdirSync(resolve(root, folder), { recursive: true });
  if (requestedAtOf(latestDiagnosisIn(root, folder)) > given.requestedAt) return { ...given, files: [] };

  const results = resultsOf(given);
  const places = RESULTS.filter((result) => results[result]).map((result) => {
    const written = ownAs(root, folder, result, given);
    return { result, written, ...(written ? { name: written } : makeRoom(root, folder, result)) };
  });
  const outdated = RESULTS.filter((result) => !results[result]).map((result) => setAside(root, folder, result));
  const report = {
    ...given,
    warnings: [
      ...[...places.map(({ warning }) => warning), ...outdated].flatMap((warning) => warning ?? []),
      ...given.warnings,
    ],
    files: [...places.map(({ name }) => name), ...inputs],
  };
  // The weaknesses come last, so that they vouch for the rest.
  const contents = { ...results, weaknesses: report };
  for (const { result, name, written } of places.toReversed()) {
    if (!written) writeResult(root, name, contents[result] || {});
  }
  for (const result of RESULTS) removeEarlier(root, folder, result, report.files);
  return report;
}

export function fileDiagnosis(
  root: string,
  report: DiagnosisReport,
  { dossier: { folderKey } }: DiagnosisRequest,
): DiagnosisReport {
  const known = folderKey && folderWithKey(root, folderKey);
  if (known) return writeDiagnosis(root, known, report);
  const folder = newFolder(root, report);
  return writeDiagnosis(root, folder, { ...report, idea_slug: basename(folder) });
}

const foldersNamedFor = (root: string, { idea_slug }: DiagnosisReport): string[] =>
  ideaFolders(root).filter((folder) => basename(folder).startsWith(idea_slug));

export function withDiagnosisFiles(root: string, report: DiagnosisReport): DiagnosisReport {
  const folder = foldersNamedFor(root, report).find((one) => ownAs(root, one, "weaknesses", report));
  return { ...report, files: folder ? RESULTS.flatMap((result) => ownAs(root, folder, result, report) ?? []) : [] };
}

/** Also where a later diagnosis of the idea has taken its place. */
export function isDiagnosisFiled(
  root: string,
  report: DiagnosisReport,
  { dossier: { folderKey } }: DiagnosisRequest,
): boolean {
  const folder =
    (folderKey && folderWithKey(root, folderKey)) ||
    foldersNamedFor(root, report).find((one) => isOwn(root, one, report));
  return folder !== undefined && requestedAtOf(latestDiagnosisIn(root, folder)) >= report.requestedAt;
}
