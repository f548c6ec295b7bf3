import type { ForgeReport, Match } from "@ideasmith/protocol";
import { entrantsOf, rewordedBy } from "@ideasmith/rubrics";
import { assign, enqueueActions, setup } from "xstate";
import { clarify, isReady, takeIn } from "../intake-steps.ts";
import { step } from "../step.ts";
import { amend, checkClosely, criticise, reportOf } from "./closing-steps.ts";
import { draw, pushApart, writeVariants } from "./contender-steps.ts";
import { research } from "./evidence-steps.ts";
import { briefOf, type ForgeContext, type ForgeInput, forgeContextOf } from "./forge-context.ts";
import { matchMachine } from "./match-machine.ts";

export const forgeMachine = setup({
  types: {
    context: {} as ForgeContext,
    input: {} as ForgeInput,
    events: {} as { type: "match played"; match: Match },
    output: {} as ForgeReport,
  },
  actors: {
    takeIn: step(takeIn),
    clarify: step(clarify),
    research: step(research),
    writeVariants: step(writeVariants),
    pushApart: step(pushApart),
    draw: step(draw),
    match: matchMachine,
    criticise: step(criticise),
    amend: step(amend),
    checkClosely: step(checkClosely),
  },
  guards: {
    "ready or forced": ({ context }) => isReady(context),
    "research is asked for": ({ context }) => context.request.sources !== undefined,
    "two variants are alike": ({ context: { contenders } }) =>
      contenders.some((contender) => rewordedBy(contender, contenders).length > 0),
    "the final is played": ({ context }) => context.played.length === context.bracket.length,
  },
  actions: {
    // A match begins when its two entrants exist, so rounds do not wait for each other.
    beginMatches: enqueueActions(({ context, enqueue }) => {
      const { effects, request, bracket, contenders, played, begun } = context;
      for (const fixture of bracket.filter(({ match }) => !begun.includes(match))) {
        const entrants = entrantsOf(fixture, contenders, played);
        if (!entrants) continue;
        const panel = request.panel && fixture === bracket.at(-1);
        const input = { effects, brief: briefOf(context), fixture, entrants, judging: request.judging, panel };
        enqueue.spawnChild("match", { id: `match-${fixture.match}`, input });
        enqueue.assign({ begun: ({ context }) => [...context.begun, fixture.match] });
      }
    }),
    keepMatch: assign({
      played: ({ context, event }) => [...context.played, event.match].sort((a, b) => a.match - b.match),
    }),
  },
}).createMachine({
  id: "forge",
  context: ({ input }) => forgeContextOf(input),
  initial: "intake",
  states: {
    intake: {
      invoke: {
        src: "takeIn",
        input: ({ context }) => context,
        onDone: { target: "classed", actions: assign({ intake: ({ event }) => event.output }) },
      },
    },
    classed: { always: [{ guard: "ready or forced", target: "understood" }, { target: "askAPerson" }] },
    askAPerson: {
      invoke: {
        src: "clarify",
        input: ({ context }) => context,
        onDone: { target: "understood", actions: assign(({ event }) => event.output) },
      },
    },
    understood: { always: [{ guard: "research is asked for", target: "research" }, { target: "variants" }] },
    research: {
      invoke: {
        src: "research",
        input: ({ context }) => context,
        onDone: { target: "variants", actions: assign(({ event }) => event.output) },
      },
    },
    variants: {
      invoke: {
        src: "writeVariants",
        input: ({ context }) => context,
        onDone: { target: "divergenceCheck", actions: assign({ contenders: ({ event }) => event.output }) },
      },
    },
    divergenceCheck: { always: [{ guard: "two variants are alike", target: "askAgain" }, { target: "draw" }] },
    askAgain: {
      invoke: {
        src: "pushApart",
        input: ({ context }) => context,
        onDone: { target: "draw", actions: assign({ contenders: ({ event }) => event.output }) },
      },
    },
    draw: {
      invoke: {
        src: "draw",
        input: ({ context }) => context,
        onDone: { target: "tournament", actions: assign(({ event }) => event.output) },
      },
    },
    tournament: {
      entry: "beginMatches",
      on: { "match played": { actions: ["keepMatch", "beginMatches"] } },
      always: { guard: "the final is played", target: "gauntlet" },
    },
    gauntlet: {
      invoke: {
        src: "criticise",
        input: ({ context }) => context,
        onDone: { target: "lastAmendment", actions: assign({ critique: ({ event }) => event.output }) },
      },
    },
    lastAmendment: {
      invoke: {
        src: "amend",
        input: ({ context }) => context,
        onDone: { target: "closingCheck", actions: assign(({ event }) => event.output) },
      },
    },
    closingCheck: {
      invoke: {
        src: "checkClosely",
        input: ({ context }) => context,
        onDone: { target: "forged", actions: assign(({ event }) => event.output) },
      },
    },
    forged: { type: "final" },
  },
  output: ({ context }) => reportOf(context),
});
