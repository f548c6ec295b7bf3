import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { JobKind, JobRequest, Report, RunState, StoredIdea } from "@ideasmith/protocol";
import { firstNumbered } from "@ideasmith/rubrics";
import { isFolder } from "../input/is-folder.ts";
import type { History, ResultEntry } from "./history.ts";

export const REPORTS_FOLDER = "idea-forge-runs";

/** How one kind of job's result goes into the history, and from there into files. */
export interface Filing<Kind extends JobKind> {
  /** Enters the result once, writes whichever of its files are missing, and gives it with their names. */
  file(
    history: History,
    report: Report<Kind>,
    request: JobRequest<Kind>,
    state: RunState,
  ): Promise<Report<Kind>> | Report<Kind>;
  /** The report, with the names of those files that exist. */
  locate(history: History, report: Report<Kind>): Report<Kind>;
  /** Whether its files are there, so that the journal is not the only copy. */
  isFiled(history: History, report: Report<Kind>, request: JobRequest<Kind>): boolean;
  /** Adds the results that lie in the workspace with no entry: those of an earlier release, or of a colleague. */
  findUnrecorded?(history: History): void;
}

export const existing = ({ root }: History, files: string[] = []): string[] =>
  files.filter((file) => existsSync(join(root, file)));

/** The first names from this stem that neither the history nor the folder has. */
export function freeNames(history: History, stem: string, endings: string[]): string[] {
  const owned = new Set([...history.results.values()].flatMap(({ files }) => files));
  const namesFor = (one: string): string[] => endings.map((ending) => `${REPORTS_FOLDER}/${one}${ending}`);
  const isFree = (name: string): boolean => !owned.has(name) && !existsSync(join(history.root, name));
  return namesFor(firstNumbered(stem, (one) => namesFor(one).every(isFree)));
}

/** The files among the reports that no entry owns. */
export function unownedReports({ root, results }: History, pattern: RegExp): string[] {
  if (!isFolder(join(root, REPORTS_FOLDER))) return [];
  const owned = new Set([...results.values()].flatMap(({ files }) => files));
  return readdirSync(join(root, REPORTS_FOLDER), { withFileTypes: true })
    .flatMap((entry) => (entry.isFile() && pattern.test(entry.name) ? `${REPORTS_FOLDER}/${entry.name}` : []))
    .filter((name) => !owned.has(name) && !name.includes("\\"))
    .sort();
}

/** What an entry says of its idea. Where that is not `known`, the idea begins here. */
export function describeIdea(
  history: History,
  known: StoredIdea | undefined,
  first: { id: string; slug: string; title: string },
  outcome: string,
  texts: string[],
): NonNullable<ResultEntry["idea"]> {
  const { id, slug, title } = known ?? { ...first, slug: history.freeSlug(first.slug) };
  return { id, slug, title, outcome, versions: texts.filter((text) => !known?.versions.includes(text)) };
}
