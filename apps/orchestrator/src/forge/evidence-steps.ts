import type { ForgeEvidence, Gauntlet } from "@ideasmith/protocol";
import { distinctErrors, findingsForAForge, LookupBudget, RESEARCHABLE, required } from "@ideasmith/rubrics";
import { gather } from "../research/market-research.ts";
import { surveySources } from "../research/research-steps.ts";
import { briefOf, type ForgeContext } from "./forge-context.ts";

/** The evidence that a diagnosis would gather, after any that the forge was given. */
export async function research(forge: ForgeContext): Promise<Pick<ForgeContext, "evidence" | "toolErrors">> {
  const { effects, seed } = forge;
  const { sources, failures } = await surveySources(forge);
  const gathered = await gather(
    {
      effects,
      idea: seed,
      writtenFrom: forge.evidence?.findings ?? [],
      language: briefOf(forge).language,
      sources,
      budget: new LookupBudget(),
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
    text: required(forge.gauntlet, "the gauntlet").amendedIdea,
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
