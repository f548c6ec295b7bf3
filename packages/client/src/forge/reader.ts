import {
  badField,
  Constraints,
  completedReport,
  type FORGE_FIELDS,
  type ForgeInput,
  parseField,
} from "@ideasmith/protocol";
import type { Block } from "@ideasmith/reports";
import { type PrivacyGate, readFolderIdea, readHistory, SETTINGS_FILE, storedEvidence } from "@ideasmith/workspace";
import { z } from "zod";
import type { ClientContext } from "../context.ts";
import { findIdea, type GivenIdea, IDEA_FIELDS, missingIdea, remarkOnForges, startingPoint } from "../given-idea.ts";
import type { JobReader, Reader } from "../job-reader.ts";

type Forging = Pick<ForgeInput, keyof typeof FORGE_FIELDS | "mode">;

/** What the request leaves open comes from the settings. `kept` are the constraints of an earlier run. */
export async function withForgeSettings(
  { context, gate }: Reader,
  asked: Forging,
  kept: string[] = [],
): Promise<Forging> {
  const { constraints = [], mode, judging, panel, axes } = (await context.settings()).file.forge ?? {};
  if (constraints.length > 0 || axes) gate.files.add(SETTINGS_FILE);
  const all = [...new Set([...kept, ...constraints, ...[asked.constraint ?? []].flat()])];
  return {
    mode: asked.mode ?? (asked.lite || asked.full ? undefined : mode),
    judging: asked.judging ?? judging,
    panel: asked.panel ?? panel,
    constraint: parseField("constraint", Constraints, all),
    axes: asked.axes ?? axes,
  };
}

type Seed = Pick<ForgeInput, "idea" | "ideaId" | "evidence"> & { constraints?: string[]; remarks?: Block[] };

async function readSeed(gate: PrivacyGate, given: GivenIdea | undefined): Promise<Seed> {
  if (!given) throw missingIdea();
  if ("text" in given) return { idea: given.text };
  if ("folder" in given) {
    const { folder } = given;
    const known = readHistory(gate.root).inFolder(folder);
    const [idea, evidence] = [await readFolderIdea(gate, folder), await storedEvidence(gate, folder)];
    return { idea, ideaId: known?.id, evidence, remarks: remarkOnForges(known) };
  }
  const { findings: all, ...seed } = startingPoint(given.stored);
  const findings = all.filter(({ sources }) => sources.length > 0).slice(0, 15);
  return { ...seed, evidence: given.stored.discovered && { findings, weaknesses: [], pivots: [] } };
}

/** The result of an earlier forge, with its findings and the weaknesses that it left unanswered. */
async function readResult(context: ClientContext, runId: string): Promise<Seed> {
  const report = completedReport(await (await context.session()).runs.read(runId));
  const forged = report?.kind === "run" ? report.ideas.find(({ forge }) => forge)?.forge : report;
  if (forged?.kind !== "forge") throw badField("from", `run ${runId} has no forged result`);
  const { result, evidence, gauntlet, constraints } = forged;
  const weaknesses = (gauntlet.weaknesses ?? []).filter(({ fate }) => fate !== "answered");
  return {
    idea: result.idea,
    constraints,
    evidence: evidence && { findings: evidence.findings, weaknesses, pivots: [] },
  };
}

const FIELDS = {
  ...IDEA_FIELDS,
  /** A run whose result is to be forged again. */
  from: z.string().optional(),
};

export const FORGE_READER: JobReader<"forge", typeof FIELDS> = {
  fields: FIELDS,
  async read(reader, { idea, slug, file, from, ...request }) {
    const given = reader.given ?? (await findIdea(reader.gate, { idea, slug, file }));
    if (given && from !== undefined) throw badField("from", "it gives the idea, so another has no place");
    const { constraints, remarks, ...seed } = await (from === undefined
      ? readSeed(reader.gate, given)
      : readResult(reader.context, from));
    const forging = await withForgeSettings(reader, request, constraints);
    const sources = request.research ? await reader.sources() : request.sources;
    const evidence = request.evidence ?? seed.evidence;
    return { input: { ...request, ...seed, ...forging, evidence, sources }, remarks };
  },
};
