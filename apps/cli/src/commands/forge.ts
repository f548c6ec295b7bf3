import { Answer, type ForgeEvidence, InputError, sourcesNamed } from "@ideasmith/protocol";
import { pitchText, required } from "@ideasmith/rubrics";
import { type PrivacyGate, readFolderIdea, storedEvidence } from "@ideasmith/workspace";
import { runBatch } from "../batch.ts";
import type { CommandResult } from "../command-result.ts";
import type { Context } from "../context.ts";
import { forgingOf } from "../forging.ts";
import { type Given, ideaGiven, ideaListGiven } from "../idea-given.ts";
import { launch, usualOf } from "../launch.ts";
import { ideasRead } from "../plan-screen.ts";
import { inSession } from "../session.ts";
import { checked, readSettings, type Settings } from "../settings.ts";
import { sourcesFor } from "../sources.ts";

interface Seed {
  idea: string;
  evidence?: ForgeEvidence | undefined;
  constraints?: string[];
}

async function seedOf(gate: PrivacyGate, given: Given): Promise<Seed> {
  if ("text" in given) return { idea: given.text };
  if ("folder" in given)
    return { idea: await readFolderIdea(gate, given.folder), evidence: await storedEvidence(gate, given.folder) };
  const findings = given.discovered.support.filter(({ sources }) => sources.length > 0).slice(0, 15);
  return { idea: pitchText(given.discovered), evidence: { findings, weaknesses: [], pivots: [] } };
}

/** The result of an earlier forge, with its findings and the weaknesses that it left unanswered. */
async function resultOf(context: Context, settings: Settings, runId: string): Promise<Seed> {
  const { finished } = await inSession(context, settings, ({ client }) => client.read(runId));
  const report = finished?.status === "completed" ? finished.result : undefined;
  const forged = report?.kind === "run" ? report.ideas.find(({ forge }) => forge)?.forge : report;
  if (forged?.kind !== "forge")
    throw new InputError(`--from: run ${runId} has no forged result.`, { hint: "`ideasmith runs` lists the runs." });
  const { result, evidence, gauntlet, constraints } = forged;
  const weaknesses = (gauntlet.weaknesses ?? []).filter(({ fate }) => fate !== "answered");
  return {
    idea: result.idea,
    constraints,
    evidence: evidence && { findings: evidence.findings, weaknesses, pivots: [] },
  };
}

async function seedsOf(context: Context, settings: Settings): Promise<Seed[]> {
  const { flags, operands, gate } = context;
  if (flags.parallel !== undefined && flags.each === undefined) throw new InputError("--parallel goes with --each.");
  if ((flags.from ?? flags.each) !== undefined && operands.length > 0) {
    throw new InputError(
      `${flags.from === undefined ? "--each" : "--from"} gives the idea, so "${operands[0]}" has no place.`,
    );
  }
  if (flags.from !== undefined) return [await resultOf(context, settings, flags.from)];
  if (flags.each === undefined) return [await seedOf(gate, await ideaGiven(context))];
  return (await ideaListGiven(context, flags.each)).map((idea) => ({ idea }));
}

export async function forge(context: Context): Promise<CommandResult> {
  const { flags } = context;
  if (sourcesNamed(flags.sources)?.length && !flags.research) throw new InputError("--sources goes with --research.");
  const settings = await readSettings(context);
  const note = checked("--note", Answer, flags.note);
  const seeds = (await seedsOf(context, settings)).map(({ constraints, ...seed }) => ({
    ...seed,
    ...forgingOf(context, settings, constraints),
  }));
  const usual = await usualOf(context, settings);

  return inSession(context, settings, async (session) => {
    const { sources, remarks } = flags.research ? await sourcesFor(session) : { sources: undefined, remarks: [] };
    const submissions = seeds.map((seed) => ({
      kind: "forge" as const,
      ...seed,
      note,
      research: flags.research,
      sources,
      ...usual.terms,
    }));
    return flags.each === undefined
      ? launch(session, required(submissions[0], "the idea"), usual, remarks)
      : runBatch(session, submissions, [...usual.preface, ...ideasRead(seeds.map(({ idea }) => idea)), ...remarks]);
  });
}
