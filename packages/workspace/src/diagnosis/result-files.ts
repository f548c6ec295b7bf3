import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { FORMATS } from "@ideasmith/protocol";
import { firstNumbered, isObject } from "@ideasmith/rubrics";
import { asJson, replaceFile } from "../output/write.ts";

/** Other tools write files of these names too, and people edit them. So each of ours carries a checksum. */
export type ResultName = "weaknesses" | "pivot_options" | "rescored";

export interface Stored {
  /** Its path in the workspace. */
  name: string;
  content: Record<string, unknown>;
}

export function contentOf(root: string, name: string): Stored["content"] {
  try {
    const value: unknown = JSON.parse(readFileSync(resolve(root, name), "utf8"));
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

/** Of the values alone, so that git's line ends and a formatter change nothing. */
const checksumOf = (content: object): string =>
  createHash("sha256").update(JSON.stringify(content)).digest("hex").slice(0, 16);

const isAsWritten = ({ checksum, ...content }: Stored["content"]): boolean => checksum === checksumOf(content);

/** Ours, but from a release that wrote no checksum, so a person may have changed it. */
const isUnverifiable = (content: Stored["content"]): boolean =>
  content.format === 1 && "runId" in content && !("checksum" in content);

/** The file under its usual name, and any that we have written beside it. */
export function storedAs(root: string, folder: string, result: ResultName): Stored[] {
  const pattern = new RegExp(`^${result}(\\.ideasmith(-\\d+)?)?\\.json$`);
  return readdirSync(resolve(root, folder))
    .filter((file) => pattern.test(file))
    .map((file) => ({ name: join(folder, file), content: contentOf(root, join(folder, file)) }));
}

export const requestedAtOf = (stored: Stored | undefined): string => String(stored?.content.requestedAt ?? "");

/** Another tool's counts only where there is none of ours. */
export const latestDiagnosisIn = (root: string, folder: string): Stored | undefined =>
  storedAs(root, folder, "weaknesses").sort((a, b) => requestedAtOf(b).localeCompare(requestedAtOf(a)))[0];

const freeName = (root: string, stem: string): string =>
  `${firstNumbered(stem, (one) => !existsSync(resolve(root, `${one}.json`)))}.json`;

/** Frees the usual name of a file that cannot be told from an edited one, and says where it went. */
export function setAside(root: string, folder: string, result: ResultName): string | undefined {
  const usual = join(folder, `${result}.json`);
  if (!isUnverifiable(contentOf(root, usual))) return undefined;
  const kept = freeName(root, join(folder, `${result}.earlier`));
  renameSync(resolve(root, usual), resolve(root, kept));
  return `The earlier ${basename(usual)} may hold your edits, so it is kept as ${kept}.`;
}

/** Where a new result can go without replacing anyone's work, and what a person should be told of that. */
export function makeRoom(root: string, folder: string, result: ResultName): { name: string; warning?: string } {
  const usual = join(folder, `${result}.json`);
  const warning = setAside(root, folder, result);
  if (!existsSync(resolve(root, usual)) || isAsWritten(contentOf(root, usual))) return { name: usual, warning };
  const own = storedAs(root, folder, result).find((stored) => isAsWritten(stored.content));
  const name = own?.name ?? freeName(root, join(folder, `${result}.ideasmith`));
  return {
    name,
    warning: `${usual} is another tool's, or was edited, so it is left as it is. The new one is ${name}.`,
  };
}

export function writeResult(root: string, name: string, result: object): void {
  const content = { ...result, format: FORMATS.diagnosis };
  replaceFile(root, name, asJson({ ...content, checksum: checksumOf(content) }));
}

/** One that an earlier diagnosis left would pass for the new one's. */
export function removeEarlier(root: string, folder: string, result: ResultName, kept: readonly string[]): void {
  for (const { name, content } of storedAs(root, folder, result)) {
    if (!kept.includes(name) && isAsWritten(content)) rmSync(resolve(root, name));
  }
}
