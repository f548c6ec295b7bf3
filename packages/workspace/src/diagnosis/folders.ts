import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { badFile, Slug } from "@ideasmith/protocol";
import { slugOf } from "@ideasmith/rubrics";
import { isFolder } from "../input/is-folder.ts";
import { makeStoreFolder, STORE_FOLDER } from "../output/store.ts";
import { replaceFile } from "../output/write.ts";

export const IDEAS_FOLDER = "memory/ideas";
const PARENTS = [IDEAS_FOLDER, "ideas"];
const POINTERS = "folders";

const holdsAnIdea = (root: string, folder: string): boolean =>
  ["scores.json", "idea.md"].some((file) => existsSync(resolve(root, folder, file)));

/** Every idea's folder in the workspace. A link is no folder of the workspace's, and is passed over. */
export function ideaFolders(root: string): string[] {
  return PARENTS.filter((parent) => isFolder(join(root, parent))).flatMap((parent) =>
    readdirSync(join(root, parent), { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !entry.name.startsWith("."))
      .map(({ name }) => join(parent, name))
      .sort(),
  );
}

/** The folder that a slug or a path means. A slug is only ever compared with the names that exist, so it cannot lead elsewhere. */
export function folderMeant(root: string, given: string): string | undefined {
  if (given.length > 1_000 || /[\n\0]/.test(given)) return undefined;
  const bySlug = ideaFolders(root).find((folder) => basename(folder).normalize() === given.normalize());
  if (bySlug) return bySlug;
  const path = resolve(root, /(^|[\\/])(scores\.json|idea\.md)$/.test(given) ? dirname(given) : given);
  if (!existsSync(path) || !holdsAnIdea(path, ".")) return undefined;
  // A folder elsewhere has to be meant as a path, and not be reached by a slug with dots in it.
  if (/(^|[\\/])\.\.([\\/]|$)/.test(given) && relative(realpathSync(root), realpathSync(path)).startsWith("..")) {
    throw badFile(given, `${given} lies outside this workspace.`, {
      hint: `To diagnose it all the same, give its whole path: ${path}`,
    });
  }
  return relative(root, path).startsWith("..") ? path : relative(root, path) || ".";
}

/** The `memory` folder that an idea's folder belongs to, whose profile and insights it shares. */
export function memoryOf(root: string, folder: string): string {
  const above = join(folder, "..", "..");
  const isOwn =
    basename(resolve(root, folder, "..")) === "ideas" &&
    ["user_profile.md", "market_insights"].some((name) => existsSync(resolve(root, above, name)));
  return isOwn ? above : "memory";
}

export const nameOfFolder = (root: string, folder: string): string => basename(resolve(root, folder)).normalize();

export const slugOfFolder = (root: string, folder: string): string =>
  Slug.safeParse(nameOfFolder(root, folder)).data ?? slugOf(nameOfFolder(root, folder));

export const keyOfFolder = (folder: string): string => createHash("sha256").update(folder).digest("hex").slice(0, 16);

/** A request names no path, so where a folder outside the usual places lies is noted here, for whoever files the result. */
export function rememberFolder(root: string, folder: string): void {
  if (!PARENTS.some((parent) => dirname(folder) === join(parent)))
    replaceFile(makeStoreFolder(root, POINTERS), keyOfFolder(folder), folder);
}

/** Those that were noted, and are still there. */
export function foldersElsewhere(root: string): string[] {
  const pointers = join(root, STORE_FOLDER, POINTERS);
  return (isFolder(pointers) ? readdirSync(pointers) : []).flatMap((key) => {
    const folder = /^[0-9a-f]{16}$/.test(key) && readFileSync(join(pointers, key), "utf8");
    return folder && keyOfFolder(folder) === key && isFolder(resolve(root, folder)) ? folder : [];
  });
}

export const folderWithKey = (root: string, key: string): string | undefined =>
  [...ideaFolders(root), ...foldersElsewhere(root)].find((folder) => keyOfFolder(folder) === key);
