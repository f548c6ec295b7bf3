import type { ForgeEvidence, Gauntlet } from "@ideasmith/protocol";
import { Allowance, distinctErrors, findingsForAForge, present, RESEARCHABLE } from "@ideasmith/rubrics";
import { surveySources } from "../research/inquiry.ts";
import { gather } from "../research/market-research.ts";
import { briefOf, type ForgeContext } from "./forge-context.ts";

/** The evidence that a diagnosis would gather, after any that the forge was given. */
export async function research(forge: ForgeContext): Promise<Pick<ForgeContext, "evidence" | "toolErrors">> {
  const { effects, request, seed } = forge;
  const { sources, failures } = await surveySources(effects, request.sources ?? null);
  const gathered = await gather(
    {
      effects,
      idea: seed,
      writtenFrom: forge.evidence?.findings ?? [],
      language: briefOf(forge).language,
      sources,
      allowance: new Allowance(),
      searched: [],
      findings: [],
    },
    "evidence",
    RESEARCHABLE,
  );
  const given: ForgeEvidence = forge.evidence ?? { findings: [], weaknesses: [], pivots: [] };
  return {
    evidence: { ...given, findings: [...given.findings, ...findingsForAForge(gathered.findings)].slice(-30) },
    toolErrors: distinctErrors([...failures, ...gathered.failures]),
  };
}

/** Asked of the final text, which the critic has not seen. */
export async function checkConcerns(forge: ForgeContext): Promise<Gauntlet["weaknesses"]> {
  const all = forge.evidence?.weaknesses ?? [];
  if (all.length === 0) return undefined;
  const answerable = all.filter(({ isGap }) => !isGap);
  const input = {
    brief: briefOf(forge),
    text: present(forge.gauntlet, "the gauntlet").amendedIdea,
    concerns: answerable.map(({ name, text }) => `${name}: ${text}`),
  };
  const fallback = { fates: [] };
  const { fates } =
    answerable.length > 0
      ? await forge.effects.perform("concern-check", { kind: "concern-check", input, fallback })
      : fallback;
  return all.map((concern) => ({
    ...concern,
    ...(fates[answerable.indexOf(concern)] ?? {
      fate: "unknown",
      grounds: concern.isGap ? "No edit can settle it." : "The check of this gave no usable reply.",
    }),
  }));
}
