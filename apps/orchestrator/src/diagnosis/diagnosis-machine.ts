import { isAddressable, LookupBudget } from "@ideasmith/rubrics";
import { intakeMachine } from "../intake-machine.ts";
import { branch, defineMachine, END, same } from "../machine.ts";
import { surveySources } from "../research/research-steps.ts";
import { analyse, buildReport, proposePivots } from "./analysis-steps.ts";
import type { DiagnosisContext, DiagnosisStart } from "./diagnosis-context.ts";
import { closeGaps, gapsToResearch, gatherEvidence, score } from "./scoring-steps.ts";

function contextOf(input: DiagnosisStart): DiagnosisContext {
  const { idea, dossier } = input.request;
  return {
    ...input,
    sources: [],
    budget: new LookupBudget(),
    failures: [],
    searched: [],
    scored: null,
    rescored: null,
    weak: [],
    pivots: [],
    seed: idea,
    // What prompted a discovered idea shows who wants it.
    findings: dossier.findings.map((finding) => ({ ...finding, dimension: "demand" })),
    scoring: dossier.scores ? { scores: dossier.scores, rationale: dossier.rationale } : undefined,
  };
}

export const diagnosisMachine = defineMachine("diagnosis", {
  start: contextOf,
  guards: {
    "it has scores": (context) => context.scoring !== undefined,
    "gaps not yet researched": (context) => gapsToResearch(context).length > 0,
    "a weakness is addressable": (context) => context.request.pivots && context.weak.some(isAddressable),
  },
  states: ({ step, child }) => ({
    survey: step([surveySources], "opened"),
    opened: branch({ "it has scores": "rootCauses" }, "intake"),
    intake: child(intakeMachine, same, same, "scores"),
    scores: step([gatherEvidence, score], "rootCauses"),
    rootCauses: step([analyse], "analysed"),
    analysed: branch({ "gaps not yet researched": "researchGaps", "a weakness is addressable": "pivots" }, "diagnosed"),
    researchGaps: step([closeGaps], "rootCauses"),
    pivots: step([proposePivots], "diagnosed"),
    diagnosed: END,
  }),
  output: (context) => ({ report: buildReport(context), intake: context.intake }),
});
