import type { Stage } from "@ideasmith/protocol";
import {
  advancing,
  type BestVersion,
  championOf,
  closingCheckOf,
  closingOrders,
  criticismsOf,
  directionsBesides,
  gauntletOf,
  openObjections,
  pickedStage,
  required,
} from "@ideasmith/rubrics";
import { briefOf, type ForgeContext } from "./forge-context.ts";

export async function runGauntlet(forge: ForgeContext): Promise<Pick<ForgeContext, "gauntlet">> {
  const { effects, contenders, played } = forge;
  const brief = briefOf(forge);
  const criticisms = criticismsOf(contenders, played);
  const survivor = advancing(required(played.at(-1), "the final"), played);
  const aimed = criticisms.map(({ text, against }) => ({ text, ofSurvivor: against === survivor.id }));
  const critique = await effects.perform("gauntlet-critique", {
    kind: "critique",
    input: { brief, survivor, criticisms: aimed },
  });
  const losers = directionsBesides(survivor.id, contenders, played);
  const amendment = await effects.perform("gauntlet-amendment", {
    kind: "final-amendment",
    input: { brief, survivor, losers, objections: openObjections(criticisms, critique) },
  });
  return { gauntlet: gauntletOf(survivor, criticisms, critique, amendment) };
}

export async function pickBest(forge: ForgeContext): Promise<Pick<ForgeContext, "closingCheck" | "best">> {
  const { effects, seed, request, contenders, played } = forge;
  const { amendedIdea, edit, openRisks, criticisms } = required(forge.gauntlet, "the gauntlet");
  const { facts, killers } = required(forge.assessed, "the assessment").assessment;
  const champion = championOf({ contenders, rounds: played });
  const stages = { seed, champion: champion.text, final: amendedIdea };
  // The intent, or the assessment's verdict, would give away which of the three is the seed.
  const { constraints, language, founder } = briefOf(forge);
  const picks = closingOrders(stages, request.judging).map((texts, index) =>
    effects.perform(`closing-check-${index + 1}`, {
      kind: "closing-check",
      input: { brief: { constraints, language, founder }, facts, texts },
      fallback: null,
    }),
  );
  const closingCheck = closingCheckOf(stages, await Promise.all(picks));
  const parts: Record<Stage, Pick<BestVersion, "business" | "openRisks">> = {
    seed: { openRisks: killers },
    champion: {
      business: champion.business,
      openRisks: criticisms.flatMap(({ against, text }) => (against === champion.id ? text : [])),
    },
    final: { business: edit.business, openRisks },
  };
  const stage = pickedStage(closingCheck);
  return { closingCheck, best: { stage, text: stages[stage], ...parts[stage] } };
}

/** In place of a tournament. */
export async function writeAlone(forge: ForgeContext): Promise<Pick<ForgeContext, "best">> {
  const version = await forge.effects.perform("quick-version", {
    kind: "quick-version",
    input: { brief: briefOf(forge) },
  });
  return { best: { stage: "final", ...version } };
}
