import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { DiagnosisReport, type ForgeEvidence, Weakness } from "@ideasmith/protocol";
import { evidenceFrom } from "@ideasmith/rubrics";
import { z } from "zod";
import { conforming, jsonIn, readFile } from "../input/read-text.ts";

/** As much of a `weaknesses.json` as a forge needs. Another tool's has no findings or pivots in it. */
const Stored = z.object({
  weak_dimensions: z.array(Weakness.omit({ generic: true, decided_by: true, source_value_cited: true })),
  pivot_options: DiagnosisReport.shape.pivot_options.catch([]),
  findings: DiagnosisReport.shape.findings.catch([]),
});

export async function storedEvidence(root: string, folder: string): Promise<ForgeEvidence | undefined> {
  const name = join(folder, "weaknesses.json");
  return existsSync(resolve(root, name))
    ? evidenceFrom(conforming(Stored, jsonIn(await readFile(root, name), name), name))
    : undefined;
}
