import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { type DiagnosisReport, Dimension } from "@ideasmith/protocol";
import { frontMatter } from "@ideasmith/reports";
import { DIMENSIONS, distinct, marksOf } from "@ideasmith/rubrics";
import { asJson, writeIfMissing } from "../output/write.ts";
import {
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

export const RESULT_NAMES: ResultName[] = ["weaknesses", "pivot_options", "rescored"];

export const ownAs = (
  root: string,
  folder: string,
  result: ResultName,
  { runId }: DiagnosisReport,
): string | undefined =>
  runId === null ? undefined : storedAs(root, folder, result).find(({ content }) => content.runId === runId)?.name;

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
  const text = `${frontMatter({ idea_slug: slug, business_model: lane })}${idea}\n`;
  // A folder that was deleted comes back with its idea.
  if (!scored && !existsSync(resolve(root, folder))) writeIfMissing(root, join(folder, "idea.md"), () => text);
  if (!scored) return [];
  const contents: Record<string, string> = {
    "scores.json": asJson(scoresFileOf(scored, { slug, day, lane, runId })),
    "idea.md": text,
  };
  for (const dimension of Dimension.options) {
    const evidence = evidenceFile(report, dimension);
    if (evidence) contents[DIMENSIONS[dimension].files[0] ?? ""] = asJson(evidence);
  }
  for (const [file, content] of Object.entries(contents)) writeIfMissing(root, join(folder, file), () => content);
  return Object.keys(contents);
}

function resultsOf(report: DiagnosisReport): Record<ResultName, object | false> {
  const { idea_slug: slug, detected_at: day, lane, runId, pivot_options, drop_recommendation } = report;
  const { dimension_scores: scores, dimension_rationale: rationale } = report;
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
  const places = RESULT_NAMES.filter((result) => results[result]).map((result) => {
    const written = ownAs(root, folder, result, given);
    return { result, written, ...(written ? { name: written } : makeRoom(root, folder, result)) };
  });
  const outdated = RESULT_NAMES.filter((result) => !results[result]).map((result) => setAside(root, folder, result));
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
  for (const result of RESULT_NAMES) removeEarlier(root, folder, result, report.files);
  return report;
}
