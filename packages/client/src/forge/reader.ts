import {
  badField,
  Constraints,
  completedReport,
  type FORGE_FIELDS,
  type ForgeInput,
  forgesIn,
  parseField,
  type StoredIdea,
} from "@ideasmith/protocol";
import type { Block } from "@ideasmith/reports";
import { type PrivacyGate, readFolderIdea, readHistory, SETTINGS_FILE, storedEvidence } from "@ideasmith/workspace";
import { z } from "zod";
import type { ClientContext } from "../context.ts";
import { readFounder } from "../founder.ts";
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
    mode: asked.mode ?? (asked.lite || asked.full || asked.quick ? undefined : mode),
    judging: asked.judging ?? judging,
    panel: asked.panel ?? panel,
    constraint: parseField("constraint", Constraints, all),
    axes: asked.axes ?? axes,
  };
}

type Seed = Pick<ForgeInput, "idea" | "ideaId" | "evidence" | "founder" | "figures"> & {
  constraints?: string[];
  remarks?: Block[];
};

/** What the founder has set for the idea's latest text, if that is the one to be forged. */
function ownFigures(idea: StoredIdea | undefined, text: string): Seed["figures"] {
  const { runId, figures = {} } = idea?.numbers.at(-1) ?? {};
  return Object.keys(figures).length > 0 && (!runId || idea?.versions.at(-1) === text) ? figures : undefined;
}

async function readSeed(gate: PrivacyGate, given: GivenIdea | undefined): Promise<Seed> {
  if (!given) throw missingIdea();
  if ("text" in given) return { idea: given.text };
  if ("folder" in given) {
    const { folder } = given;
    const known = readHistory(gate.root).inFolder(folder);
    const [idea, evidence] = [await readFolderIdea(gate, folder), await storedEvidence(gate, folder)];
    return { idea, ideaId: known?.id, evidence, figures: ownFigures(known, idea), remarks: remarkOnForges(known) };
  }
  const { findings: all, ...seed } = startingPoint(given.stored);
  const findings = all.filter(({ sources }) => sources.length > 0).slice(0, 15);
  return {
    ...seed,
    figures: ownFigures(given.stored, seed.idea),
    evidence: given.stored.discovered && { findings, weaknesses: [], pivots: [] },
  };
}

/** The result of an earlier forge, with its findings and the weaknesses that it left unanswered. */
async function readResult(context: ClientContext, runId: string): Promise<Seed> {
  const [forged] = forgesIn(completedReport(await (await context.session()).runs.read(runId)));
  if (!forged) throw badField("from", `run ${runId} has no forged result`);
  const { result, evidence, gauntlet, constraints, founder } = forged;
  const weaknesses = (result.weaknesses ?? gauntlet?.weaknesses ?? []).filter(({ fate }) => fate !== "answered");
  return {
    idea: result.idea,
    constraints,
    founder,
    figures: ownFigures(readHistory(context.cwd).withText(result.idea), result.idea),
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
    const {
      constraints,
      remarks = [],
      ...seed
    } = await (from === undefined ? readSeed(reader.gate, given) : readResult(reader.context, from));
    const forging = await withForgeSettings(reader, request, constraints);
    const sources = request.research ? await reader.sources() : request.sources;
    const evidence = request.evidence ?? seed.evidence;
    const figures = request.figures ?? seed.figures;
    const { founder, remarks: onFounder } = await readFounder(reader, request.founder ?? seed.founder, given);
    return {
      input: { ...request, ...seed, ...forging, founder, figures, evidence, sources },
      remarks: [...remarks, ...onFounder],
    };
  },
};
