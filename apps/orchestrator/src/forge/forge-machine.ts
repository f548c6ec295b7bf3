import { rewordedBy } from "@ideasmith/rubrics";
import { intakeMachine } from "../intake-machine.ts";
import { branch, defineMachine, END, same } from "../machine.ts";
import { buildReport, checkResult, runGauntlet } from "./closing-steps.ts";
import { draw, pushApart, writeVariants } from "./contender-steps.ts";
import { research } from "./evidence-steps.ts";
import { briefOf, type ForgeContext, forgeContextOf } from "./forge-context.ts";
import { type TournamentStart, tournamentMachine } from "./tournament-machine.ts";

function tournamentOf(forge: ForgeContext): TournamentStart {
  const { effects, request, contenders } = forge;
  return { ...request, effectsIn: () => effects, brief: briefOf(forge), contenders, edits: true };
}

export const forgeMachine = defineMachine("forge", {
  start: forgeContextOf,
  guards: {
    "research is asked for": (context) => context.request.sources !== undefined,
    "two variants are alike": ({ contenders }) =>
      contenders.some((contender) => rewordedBy(contender, contenders).length > 0),
  },
  states: ({ step, child }) => ({
    intake: child(intakeMachine, same, same, "understood"),
    understood: branch({ "research is asked for": "research" }, "variants"),
    research: step([research], "variants"),
    variants: step([writeVariants], "divergenceCheck"),
    divergenceCheck: branch({ "two variants are alike": "askAgain" }, "draw"),
    askAgain: step([pushApart], "draw"),
    draw: step([draw], "tournament"),
    tournament: child(tournamentMachine, tournamentOf, (played) => ({ played }), "closing"),
    closing: step([runGauntlet, checkResult], "forged"),
    forged: END,
  }),
  output: (context) => ({ report: buildReport(context) }),
});
