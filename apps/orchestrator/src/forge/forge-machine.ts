import { rewordedBy } from "@ideasmith/rubrics";
import { intakeMachine } from "../intake-machine.ts";
import { branch, defineMachine, END, same } from "../machine.ts";
import { assess } from "./assessment-step.ts";
import { pickBest, runGauntlet, writeAlone } from "./closing-steps.ts";
import { draw, pushApart, writeVariants } from "./contender-steps.ts";
import { briefOf, type ForgeContext, forgeContextOf } from "./forge-context.ts";
import { examineBest, writeMemo } from "./memo-steps.ts";
import { buildReport } from "./report.ts";
import { assessAndResearch, checkFacts } from "./research-steps.ts";
import { type TournamentStart, tournamentMachine } from "./tournament-machine.ts";

function tournamentOf(forge: ForgeContext): TournamentStart {
  const { effects, request, contenders } = forge;
  return { ...request, effectsIn: () => effects, brief: briefOf(forge), contenders, edits: true };
}

export const forgeMachine = defineMachine("forge", {
  start: forgeContextOf,
  guards: {
    "research is asked for": (context) => context.request.sources !== undefined,
    "no tournament": (context) => context.request.mode === "quick",
    "two variants are alike": ({ contenders }) =>
      contenders.some((contender) => rewordedBy(contender, contenders).length > 0),
  },
  states: ({ step, child }) => ({
    intake: child(intakeMachine, same, same, "understood"),
    understood: branch({ "research is asked for": "assessmentWithResearch" }, "assessment"),
    assessment: step([assess], "assessed"),
    assessmentWithResearch: step([assessAndResearch, checkFacts], "assessed"),
    assessed: branch({ "no tournament": "oneWriter" }, "variants"),
    oneWriter: step([writeAlone], "memo"),
    variants: step([writeVariants], "divergenceCheck"),
    divergenceCheck: branch({ "two variants are alike": "askAgain" }, "draw"),
    askAgain: step([pushApart], "draw"),
    draw: step([draw], "tournament"),
    tournament: child(tournamentMachine, tournamentOf, (played) => ({ played }), "closing"),
    closing: step([runGauntlet, pickBest], "memo"),
    memo: step([examineBest, writeMemo], "forged"),
    forged: END,
  }),
  output: (context) => ({ report: buildReport(context) }),
});
