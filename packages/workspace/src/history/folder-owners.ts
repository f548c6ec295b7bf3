import { join } from "node:path";
import type { HistoryEntry } from "@ideasmith/protocol";
import { foldersElsewhere, ideaFolders, keyOfFolder, slugOfFolder } from "../diagnosis/folders.ts";
import { contentOf } from "../diagnosis/result-files.ts";

/**
 * By idea id, the folder that the idea has. A folder is known by its path or, once it is renamed, by the diagnosis in it.
 * Failing both, it goes to an undiagnosed idea of its name. Any other folder is an idea by itself, whoever made it.
 */
export function findFolders(root: string, entries: HistoryEntry[]): Map<string, string> {
  const met = entries.flatMap((entry): { id?: string; slug: string }[] =>
    entry.type === "run" ? entry.ideas : entry.type === "result" && entry.idea ? [entry.idea] : [],
  );
  const ids = new Set(met.map(({ id }) => id));
  const byDiagnosis = new Map<string, string>();
  for (const one of entries)
    if (one.type === "result" && one.kind === "diagnose" && one.idea)
      byDiagnosis.set(`${one.runId}/${one.idea.slug}`, one.idea.id);
  const diagnosed = new Set<string | undefined>(byDiagnosis.values());
  const bySlug = new Map(met.toReversed().flatMap(({ id, slug }) => (diagnosed.has(id) ? [] : [[slug, id]])));

  function diagnosedIn(folder: string, file: string): string | undefined {
    if (byDiagnosis.size === 0) return undefined;
    const { runId, idea_slug } = contentOf(root, join(folder, file));
    return byDiagnosis.get(`${runId}/${idea_slug}`);
  }

  // Of a folder and its copy, the one that kept its name comes first.
  const slugs = new Set(met.map(({ slug }) => slug));
  const isRenamed = (folder: string): number => Number(!slugs.has(slugOfFolder(root, folder)));
  const folders = new Map<string, string>();
  for (const folder of [...ideaFolders(root), ...foldersElsewhere(root)].sort((a, b) => isRenamed(a) - isRenamed(b))) {
    const key = keyOfFolder(folder);
    const owner = ids.has(key)
      ? key
      : (diagnosedIn(folder, "scores.json") ??
        diagnosedIn(folder, "weaknesses.json") ??
        bySlug.get(slugOfFolder(root, folder)));
    folders.set(owner === undefined || folders.has(owner) ? key : owner, folder);
  }
  return folders;
}
