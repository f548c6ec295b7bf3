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
import { statedFounder } from "../founder.ts";
import { findIdea, type GivenIdea, IDEA_FIELDS, missingIdea, startingPoint } from "../given-idea.ts";
import type { JobReader, ReadJob } from "../job-reader.ts";
import type { RunResult } from "../run.ts";

type Diagnosable = ReadJob<DiagnosisSubject & { ideaId?: string }>;

function remarkOnScores(root: string, text: string): Block[] {
  const { slug, folder } = readHistory(root).withText(text) ?? {};
  const remark = `${slug} has had this text, and keeps its scores. New scores get a new slug and folder.`;
  return folder ? [paragraph(`${remark} To go on with ${slug}, give that slug in place of the text.`)] : [];
}

/** What a diagnosis starts from. A founder who is stated takes the place of the profile. */
export async function readSubject(gate: PrivacyGate, given: GivenIdea, stated?: string): Promise<Diagnosable> {
  if ("folder" in given)
    return {
      input: await readFolder(gate, given.folder, !stated),
      beforeStart: () => rememberFolder(gate.root, given.folder),
    };
  const dossier = await bareDossier(gate, !stated);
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
  async read(reader, { idea, slug, file, offline, ...rest }) {
    const {
      context: { cwd },
      gate,
      sources,
      given: found,
    } = reader;
    const given = found ?? (await findIdea(gate, { idea, slug, file }));
    if (!given) throw missingIdea();
    const founder = await statedFounder(reader, rest.founder);
    const read = await readSubject(gate, given, founder);
    const input = { ...rest, ...read.input, founder };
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
