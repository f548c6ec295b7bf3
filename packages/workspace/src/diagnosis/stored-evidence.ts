import { DiagnosisReport, type ForgeEvidence, Weakness } from "@ideasmith/protocol";
import { evidenceFrom } from "@ideasmith/rubrics";
import { z } from "zod";
import { conforming, jsonIn } from "../input/read-text.ts";
import type { PrivacyGate } from "../privacy/gate.ts";
import { latestDiagnosisIn } from "./result-files.ts";

/** As much of a `weaknesses.json` as a forge needs. Another tool's has no findings or pivots in it. */
const Stored = z.object({
  weak_dimensions: z.array(Weakness.omit({ generic: true, decided_by: true, source_value_cited: true })),
  pivot_options: DiagnosisReport.shape.pivot_options.catch([]),
  findings: DiagnosisReport.shape.findings.catch([]),
});

export async function storedEvidence(gate: PrivacyGate, folder: string): Promise<ForgeEvidence | undefined> {
  const name = latestDiagnosisIn(gate.root, folder)?.name;
  return name === undefined
    ? undefined
    : gate.read(name, (text) => evidenceFrom(conforming(Stored, jsonIn(text, name), name)));
}
