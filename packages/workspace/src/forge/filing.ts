import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { ForgeReport } from "@ideasmith/protocol";
import { toMarkdown, transcriptBlocks } from "@ideasmith/reports";
import { firstNumbered, slugOf } from "@ideasmith/rubrics";
import { asJson, writeIfMissing } from "../output/write.ts";

export const FORGE_FOLDER = "idea-forge-runs";

interface Place {
  transcript: string;
  sidecar: string;
  /** Whether this run has written here before. */
  own: boolean;
}

/** The run's own pair of names if it has one, and otherwise the first pair that is free. */
function placeFor(root: string, { runId, date, name, seed }: ForgeReport): Place {
  const has = (file: string): boolean => existsSync(join(root, file));
  const stem = firstNumbered(`${FORGE_FOLDER}/${date}-${slugOf(name)}`, (one) => {
    if (!has(`${one}.json`)) return !has(`${one}.md`);
    // One run may forge several ideas that get one name.
    const stored = readFileSync(join(root, `${one}.json`), "utf8");
    return stored.includes(`"runId": "${runId}"`) && stored.includes(JSON.stringify(seed));
  });
  return { transcript: `${stem}.md`, sidecar: `${stem}.json`, own: has(`${stem}.json`) };
}

/** The report, with the files that it has under `root`. */
export function withForgeFiles(root: string, report: ForgeReport): ForgeReport {
  const { transcript, sidecar, own } = placeFor(root, report);
  return { ...report, files: own ? [transcript, sidecar].filter((file) => existsSync(join(root, file))) : [] };
}

/** Writes whichever of the run's two files is missing. Nothing is overwritten, so a reader's own notes are safe. */
export function writeForgeFiles(root: string, report: ForgeReport): ForgeReport {
  const { transcript, sidecar } = placeFor(root, report);
  const filed = { ...report, files: [transcript, sidecar] };
  // The sidecar comes first, as it says whose the name is.
  writeIfMissing(root, sidecar, () => asJson(filed));
  writeIfMissing(root, transcript, () => toMarkdown(transcriptBlocks(filed)));
  return filed;
}
