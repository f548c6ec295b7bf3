import { badField } from "@ideasmith/protocol";
import { type Block, paragraph } from "@ideasmith/reports";
import { diagnoseOffline, plannedCalls, resolveDiagnosis } from "@ideasmith/rubrics";
import {
  bareDossier,
  type DiagnosisSubject,
  type PrivacyGate,
  readFolder,
  readHistory,
  rememberFolder,
  whileWriting,
  writeDiagnosis,
} from "@ideasmith/workspace";
import { z } from "zod";
import { findIdea, type GivenIdea, IDEA_FIELDS, missingIdea, startingPoint } from "../given-idea.ts";
import type { JobReader, ReadJob } from "../job-reader.ts";
import type { RunResult } from "../run.ts";

type Diagnosable = ReadJob<DiagnosisSubject & { ideaId?: string }>;

function remarkOnScores(root: string, text: string): Block[] {
  const { slug, folder } = readHistory(root).withText(text) ?? {};
  const remark = `${slug} has had this text, and keeps its scores. New scores get a new slug and folder.`;
  return folder ? [paragraph(`${remark} To go on with ${slug}, give that slug in place of the text.`)] : [];
}

/** What a diagnosis starts from. */
export async function readSubject(gate: PrivacyGate, given: GivenIdea): Promise<Diagnosable> {
  if ("folder" in given)
    return { input: await readFolder(gate, given.folder), beforeStart: () => rememberFolder(gate.root, given.folder) };
  const dossier = await bareDossier(gate);
  if ("text" in given) return { input: { idea: given.text, dossier }, remarks: remarkOnScores(gate.root, given.text) };
  const { findings, remarks, ...idea } = startingPoint(given.stored);
  return {
    input: { ...idea, dossier: { ...dossier, slug: given.stored.slug, findings: findings.slice(0, 20) } },
    remarks,
  };
}

const FIELDS = {
  ...IDEA_FIELDS,
  /** By the rules alone, with no call. */
  offline: z.boolean().optional(),
};

export const DIAGNOSIS_READER: JobReader<"diagnose", typeof FIELDS> = {
  fields: FIELDS,
  async read({ context: { cwd }, gate, sources, given: found }, { idea, slug, file, offline, ...rest }) {
    const given = found ?? (await findIdea(gate, { idea, slug, file }));
    if (!given) throw missingIdea();
    const read = await readSubject(gate, given);
    const input = { ...rest, ...read.input };
    const request = resolveDiagnosis(input);
    // Where no dimension is weak, or nothing can be added to what the rules say, no model is needed or asked for.
    if (!offline && plannedCalls(request).length > 0) return { ...read, input: { ...input, sources: await sources() } };
    const { scores, slug: idea_slug } = request.dossier;
    const runWithoutCalls = async (): Promise<RunResult> => {
      if (!scores || !("folder" in given))
        throw badField("offline", "it needs a folder with a scores.json, since scoring takes research and a model");
      const outcome = diagnoseOffline(request, scores, new Date());
      if ("unsettled" in outcome) return { runId: null, idea_slug, status: "waiting", reason: "cause", ...outcome };
      return whileWriting(cwd, () => writeDiagnosis(cwd, given.folder, outcome));
    };
    return { input, runWithoutCalls };
  },
};
