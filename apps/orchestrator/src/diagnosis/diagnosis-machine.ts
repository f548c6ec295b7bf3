import type { DiagnosisReport } from "@ideasmith/protocol";
import { isAddressable, LookupBudget } from "@ideasmith/rubrics";
import { assign, setup } from "xstate";
import { clarify, isReady, takeIn } from "../intake-steps.ts";
import { surveySources } from "../research/research-steps.ts";
import { step } from "../step.ts";
import { analyse, proposePivots, reportOf } from "./analysis-steps.ts";
import type { DiagnosisContext, DiagnosisInput } from "./diagnosis-context.ts";
import { closeGaps, gapsToResearch, gatherEvidence, score } from "./scoring-steps.ts";

function contextOf(input: DiagnosisInput): DiagnosisContext {
  const { idea, dossier } = input.request;
  return {
    ...input,
    ...{
      sources: [],
      budget: new LookupBudget(),
      failures: [],
      searched: [],
      scored: null,
      rescored: null,
      weak: [],
      pivots: [],
    },
    seed: idea,
    // What prompted a discovered idea shows who wants it.
    findings: dossier.findings.map((finding) => ({ ...finding, dimension: "demand" })),
    scoring: dossier.scores ? { scores: dossier.scores, rationale: dossier.rationale } : undefined,
  };
}

export const diagnosisMachine = setup({
  types: { context: {} as DiagnosisContext, input: {} as DiagnosisInput, output: {} as DiagnosisReport },
  actors: {
    survey: step(({ effects, request, share }: DiagnosisContext) => surveySources(effects, request.sources, share)),
    takeIn: step(takeIn),
    clarify: step(clarify),
    gatherEvidence: step(gatherEvidence),
    score: step(score),
    analyse: step(analyse),
    closeGaps: step(closeGaps),
    proposePivots: step(proposePivots),
  },
  guards: {
    "it has scores": ({ context }) => context.scoring !== undefined,
    "ready or forced": ({ context }) => isReady(context),
    "gaps not yet researched": ({ context }) => gapsToResearch(context).length > 0,
    "a weakness is addressable": ({ context }) => context.request.pivots && context.weak.some(isAddressable),
  },
}).createMachine({
  id: "diagnosis",
  context: ({ input }) => contextOf(input),
  initial: "survey",
  states: {
    survey: {
      invoke: {
        src: "survey",
        input: ({ context }) => context,
        onDone: { target: "opened", actions: assign(({ event }) => event.output) },
      },
    },
    opened: { always: [{ guard: "it has scores", target: "rootCauses" }, { target: "intake" }] },
    intake: {
      invoke: {
        src: "takeIn",
        input: ({ context }) => context,
        onDone: { target: "classed", actions: assign({ intake: ({ event }) => event.output }) },
      },
    },
    classed: { always: [{ guard: "ready or forced", target: "evidence" }, { target: "askAPerson" }] },
    askAPerson: {
      invoke: {
        src: "clarify",
        input: ({ context }) => context,
        onDone: { target: "evidence", actions: assign(({ event }) => event.output) },
      },
    },
    evidence: {
      invoke: {
        src: "gatherEvidence",
        input: ({ context }) => context,
        onDone: { target: "scores", actions: assign(({ event }) => event.output) },
      },
    },
    scores: {
      invoke: {
        src: "score",
        input: ({ context }) => context,
        onDone: {
          target: "rootCauses",
          actions: assign(({ event }) => ({ scoring: event.output, scored: event.output })),
        },
      },
    },
    rootCauses: {
      invoke: {
        src: "analyse",
        input: ({ context }) => context,
        onDone: { target: "analysed", actions: assign({ weak: ({ event }) => event.output }) },
      },
    },
    analysed: {
      always: [
        { guard: "gaps not yet researched", target: "researchGaps" },
        { guard: "a weakness is addressable", target: "pivots" },
        { target: "diagnosed" },
      ],
    },
    researchGaps: {
      invoke: {
        src: "closeGaps",
        input: ({ context }) => context,
        onDone: { target: "rootCauses", actions: assign(({ event }) => event.output) },
      },
    },
    pivots: {
      invoke: {
        src: "proposePivots",
        input: ({ context }) => context,
        onDone: { target: "diagnosed", actions: assign({ pivots: ({ event }) => event.output }) },
      },
    },
    diagnosed: { type: "final" },
  },
  output: ({ context }) => reportOf(context),
});
