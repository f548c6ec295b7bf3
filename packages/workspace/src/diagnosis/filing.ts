import { existsSync, readFileSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type DiagnosisReport, type DiagnosisRequest, Dimension, FORMAT } from "@ideasmith/protocol";
import { DIMENSIONS, distinct, isObject, marksOf } from "@ideasmith/rubrics";
import { frontMatter } from "../output/markdown.ts";
import { asJson, replaceFile, writeIfMissing } from "../output/write.ts";
import { folderWithKey, IDEAS_FOLDER, ideaFolders } from "./folders.ts";
import { scoresFileOf } from "./scores-file.ts";

const [WEAKNESSES, PIVOTS, RESCORED] = ["weaknesses.json", "pivot_options.json", "rescored.json"];

function storedIn(root: string, folder: string, file: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(readFileSync(resolve(root, folder, file), "utf8"));
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

function isOwn(root: string, folder: string, { runId }: DiagnosisReport): boolean {
  return runId !== null && ["scores.json", WEAKNESSES].some((file) => storedIn(root, folder, file).runId === runId);
}

/** The folder that this run made before, or else the first name that is free. Another idea's folder is never taken. */
function newFolder(root: string, report: DiagnosisReport): string {
  for (let copy = 1; ; copy++) {
    const folder = join(IDEAS_FOLDER, copy === 1 ? report.idea_slug : `${report.idea_slug}-${copy}`);
    if (!existsSync(join(root, folder)) || isOwn(root, folder, report)) return folder;
  }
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

function resultsOf(report: DiagnosisReport): Record<string, object | false> {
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
    [PIVOTS]: (pivot_options.length > 0 || drop_recommendation !== null) && {
      idea_slug: slug,
      generated_at: day,
      pivot_options,
      drop_recommendation,
      runId,
    },
    [RESCORED]: report.rescored.length > 0 && {
      ...scoresFileOf({ scores, rationale }, { slug, day, lane, runId }),
      rescored_dimensions: report.rescored,
    },
  };
}

/** Replaces our three files in the folder, unless a later diagnosis has written them. */
export function writeDiagnosis(root: string, folder: string, given: DiagnosisReport): DiagnosisReport {
  const inputs = writeInputs(root, folder, given);
  const results = Object.entries(resultsOf(given));
  const report = {
    ...given,
    files: [WEAKNESSES, ...results.flatMap(([file, content]) => (content ? [file] : [])), ...inputs].map((file) =>
      join(folder, file),
    ),
  };
  if (String(storedIn(root, folder, WEAKNESSES).requestedAt ?? "") > report.requestedAt)
    return { ...report, files: [] };
  for (const [file, content] of results) {
    if (content) replaceFile(root, join(folder, file), asJson({ ...content, format: FORMAT }));
    // One that an earlier diagnosis left would pass for this one's. One by another tool is not ours to remove.
    else if ("runId" in storedIn(root, folder, file)) rmSync(resolve(root, folder, file));
  }
  replaceFile(root, join(folder, WEAKNESSES), asJson({ ...report, format: FORMAT }));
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

export function withDiagnosisFiles(root: string, report: DiagnosisReport): DiagnosisReport {
  const folder = ideaFolders(root).find(
    (one) => basename(one).startsWith(report.idea_slug) && storedIn(root, one, WEAKNESSES).runId === report.runId,
  );
  return {
    ...report,
    files: folder
      ? [WEAKNESSES, PIVOTS, RESCORED].map((file) => join(folder, file)).filter((name) => existsSync(join(root, name)))
      : [],
  };
}
