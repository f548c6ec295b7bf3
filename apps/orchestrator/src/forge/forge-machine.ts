import type { ForgeReport } from "@ideasmith/protocol";
import { rewordedBy } from "@ideasmith/rubrics";
import { setup } from "xstate";
import { intakeMachine } from "../intake-machine.ts";
import { statesOf } from "../states.ts";
import { buildReport, checkResult, runGauntlet } from "./closing-steps.ts";
import { draw, pushApart, writeVariants } from "./contender-steps.ts";
import { research } from "./evidence-steps.ts";
import { briefOf, type ForgeContext, type ForgeStart, forgeContextOf } from "./forge-context.ts";
import { type TournamentStart, tournamentMachine } from "./tournament-machine.ts";

const { step, child } = statesOf<ForgeContext>();

function tournamentOf(forge: ForgeContext): TournamentStart {
  const { effects, request, contenders } = forge;
  return { ...request, effectsIn: () => effects, brief: briefOf(forge), contenders, edits: true };
}

export const forgeMachine = setup({
  types: { context: {} as ForgeContext, input: {} as ForgeStart, output: {} as { report: ForgeReport } },
  guards: {
    "research is asked for": ({ context }) => context.request.sources !== undefined,
    "two variants are alike": ({ context: { contenders } }) =>
      contenders.some((contender) => rewordedBy(contender, contenders).length > 0),
  },
}).createMachine({
  id: "forge",
  context: ({ input }) => forgeContextOf(input),
  initial: "intake",
  states: {
    intake: child(
      intakeMachine,
      (forge) => forge,
      (idea) => idea,
      "understood",
    ),
    understood: { always: [{ guard: "research is asked for", target: "research" }, { target: "variants" }] },
    research: step([research], "variants"),
    variants: step([writeVariants], "divergenceCheck"),
    divergenceCheck: { always: [{ guard: "two variants are alike", target: "askAgain" }, { target: "draw" }] },
    askAgain: step([pushApart], "draw"),
    draw: step([draw], "tournament"),
    tournament: child(tournamentMachine, tournamentOf, (played) => ({ played }), "closing"),
    closing: step([runGauntlet, checkResult], "forged"),
    forged: { type: "final" },
  },
  output: ({ context }) => ({ report: buildReport(context) }),
});
