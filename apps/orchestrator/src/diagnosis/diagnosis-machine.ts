import type { DiagnosisReport, Intake } from "@ideasmith/protocol";
import { isAddressable, LookupBudget } from "@ideasmith/rubrics";
import { setup } from "xstate";
import { intakeMachine } from "../intake-machine.ts";
import { surveySources } from "../research/research-steps.ts";
import { statesOf } from "../states.ts";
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

const { step, child } = statesOf<DiagnosisContext>();

export const diagnosisMachine = setup({
  types: {
    context: {} as DiagnosisContext,
    input: {} as DiagnosisStart,
    output: {} as { report: DiagnosisReport; intake: Intake | undefined },
  },
  guards: {
    "it has scores": ({ context }) => context.scoring !== undefined,
    "gaps not yet researched": ({ context }) => gapsToResearch(context).length > 0,
    "a weakness is addressable": ({ context }) => context.request.pivots && context.weak.some(isAddressable),
  },
}).createMachine({
  id: "diagnosis",
  context: ({ input }) => contextOf(input),
  initial: "survey",
  states: {
    survey: step([surveySources], "opened"),
    opened: { always: [{ guard: "it has scores", target: "rootCauses" }, { target: "intake" }] },
    intake: child(
      intakeMachine,
      ({ effects, request }) => ({ effects, request }),
      (idea) => idea,
      "scores",
    ),
    scores: step([gatherEvidence, score], "rootCauses"),
    rootCauses: step([analyse], "analysed"),
    analysed: {
      always: [
        { guard: "gaps not yet researched", target: "researchGaps" },
        { guard: "a weakness is addressable", target: "pivots" },
        { target: "diagnosed" },
      ],
    },
    researchGaps: step([closeGaps], "rootCauses"),
    pivots: step([proposePivots], "diagnosed"),
    diagnosed: { type: "final" },
  },
  output: ({ context }) => ({ report: buildReport(context), intake: context.intake }),
});
