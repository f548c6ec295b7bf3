import { type ForgeReport, modelsOf, spendOf } from "@ideasmith/protocol";
import {
  findCautions,
  type Proceedings,
  required,
  resultOf,
  shareAFamily,
  skippedWarnings,
  verdictAsGiven,
} from "@ideasmith/rubrics";
import { todayOf } from "../effects.ts";
import type { ForgeContext } from "./forge-context.ts";

export function buildReport(forge: ForgeContext): ForgeReport {
  const { state } = forge.effects;
  const { name, intent } = required(forge.intake, "the intake");
  const { assessment, translation } = required(forge.assessed, "the assessment");
  const { mode, judging, constraints, founder } = forge.request;
  const [argued, judged] = [modelsOf(state, "contender"), modelsOf(state, "judge")];
  // With no memo, only a likely loss can lower the verdict.
  const asGiven = verdictAsGiven(assessment.verdict, "test", forge.numbers ?? null);
  const unwritten = { asGiven, asGivenReason: assessment.reason, best: null, bestReason: "" };
  const proceedings: Proceedings = {
    runId: state.id,
    kind: "forge",
    status: "completed",
    date: todayOf(forge),
    name,
    seed: forge.seed,
    mode,
    judging: mode === "quick" ? null : judging,
    constraints,
    founder,
    intent,
    assessment,
    verdict: forge.written?.verdict ?? unwritten,
    numbers: forge.numbers,
    memo: forge.written?.memo,
    translation,
    evidence: forge.evidence,
    toolErrors: forge.toolErrors,
    contenders: forge.contenders,
    rounds: forge.played,
    gauntlet: forge.gauntlet ?? null,
    closingCheck: forge.closingCheck ?? null,
    models: { argued, judged, sameFamily: shareAFamily(argued, judged) },
    spend: spendOf(state),
    files: [],
  };
  const result = resultOf(proceedings, required(forge.best, "the best version"), required(forge.planned, "the test"));
  const warnings = [...skippedWarnings(state), ...result.warnings];
  const { weaknesses } = forge;
  return { ...proceedings, cautions: findCautions(proceedings), result: { ...result, weaknesses, warnings } };
}
