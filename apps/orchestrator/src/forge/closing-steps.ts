import { type ForgeReport, modelsOf, spendOf } from "@ideasmith/protocol";
import {
  advancing,
  championOf,
  closingCheckOf,
  closingOrders,
  criticismsOf,
  gauntletOf,
  openObjections,
  type Proceedings,
  required,
  resultOf,
  shareAFamily,
  skippedWarnings,
} from "@ideasmith/rubrics";
import { todayOf } from "../effects.ts";
import { checkConcerns } from "./evidence-steps.ts";
import { briefOf, type ForgeContext } from "./forge-context.ts";

export async function runGauntlet(forge: ForgeContext): Promise<Pick<ForgeContext, "gauntlet" | "cheapestTest">> {
  const criticisms = criticismsOf(forge.contenders, forge.played);
  const { text, absorbed } = advancing(required(forge.played.at(-1), "the final"), forge.played);
  const critique = await forge.effects.perform("gauntlet-critique", {
    kind: "critique",
    input: { brief: briefOf(forge), text, criticisms: criticisms.map((one) => one.text) },
  });
  const objections = openObjections(criticisms, critique);
  const amendment = await forge.effects.perform("gauntlet-amendment", {
    kind: "final-amendment",
    input: { brief: briefOf(forge), text, absorbed, objections, riskiestAssumption: critique.riskiestAssumption },
  });
  return { gauntlet: gauntletOf(text, criticisms, critique, amendment), cheapestTest: amendment.cheapestTest };
}

export async function checkResult(forge: ForgeContext): Promise<Pick<ForgeContext, "closingCheck" | "gauntlet">> {
  const stages = {
    seed: forge.seed,
    champion: championOf({ contenders: forge.contenders, rounds: forge.played }).text,
    final: required(forge.gauntlet, "the gauntlet").amendedIdea,
  };
  // The intent would give away which of the three is the seed, so the judge does not get it.
  const { constraints, language } = briefOf(forge);
  const brief = { constraints, language };
  const picks = closingOrders(stages, forge.request.judging).map((texts, index) =>
    forge.effects.perform(`closing-check-${index + 1}`, {
      kind: "closing-check",
      input: { brief, texts },
      fallback: null,
    }),
  );
  const [picked, weaknesses] = await Promise.all([Promise.all(picks), checkConcerns(forge)]);
  return {
    closingCheck: closingCheckOf(stages, picked),
    gauntlet: { ...required(forge.gauntlet, "the gauntlet"), weaknesses },
  };
}

export function buildReport(forge: ForgeContext): ForgeReport {
  const { state } = forge.effects;
  const { name, intent } = required(forge.intake, "the intake");
  const { mode, judging, constraints } = forge.request;
  const [argued, judged] = [modelsOf(state, "contender"), modelsOf(state, "judge")];
  const proceedings: Proceedings = {
    runId: state.id,
    kind: "forge",
    status: "completed",
    date: todayOf(forge),
    name,
    seed: forge.seed,
    mode,
    judging,
    constraints,
    intent,
    evidence: forge.evidence,
    toolErrors: forge.toolErrors,
    contenders: forge.contenders,
    rounds: forge.played,
    gauntlet: required(forge.gauntlet, "the gauntlet"),
    closingCheck: required(forge.closingCheck, "the closing check"),
    models: { argued, judged, sameFamily: shareAFamily(argued, judged) },
    spend: spendOf(state),
    files: [],
  };
  const result = resultOf(proceedings, required(forge.cheapestTest, "the cheapest test"));
  return { ...proceedings, result: { ...result, warnings: [...skippedWarnings(state), ...result.warnings] } };
}
