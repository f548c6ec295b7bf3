import {
  type ChainIdea,
  type ChainReport,
  type DiagnosisRequest,
  type DiscoveryReport,
  spendOf,
} from "@ideasmith/protocol";
import { ideaStage, required } from "@ideasmith/rubrics";
import type { DiscoveryStart } from "../discovery/discovery-context.ts";
import { discoveryMachine } from "../discovery/discovery-machine.ts";
import { type JobStart, todayOf, within } from "../effects.ts";
import { branch, defineMachine, END } from "../machine.ts";
import { choose } from "./choice.ts";
import { type IdeaStart, ideaMachine } from "./idea-machine.ts";

interface ChainContext extends JobStart<"run"> {
  discovery?: DiscoveryReport;
  chosen: DiagnosisRequest[];
  done: (ChainIdea & { place: number })[];
}

/** A source's budget is for the whole run. Discovery gets this much of it, and the ideas share the rest. */
const DISCOVERY_SHARE = 0.5;

const discoveryStartOf = ({ effects, request }: ChainContext): DiscoveryStart => ({
  effects: within(effects, "discovery"),
  request: required(request.discovery ?? undefined, "the discovery"),
  share: DISCOVERY_SHARE,
});

function chosenIdeas({ effects, request: { discovery, forge }, chosen }: ChainContext): [string, IdeaStart][] {
  const share = discovery ? (1 - DISCOVERY_SHARE) / chosen.length : 1;
  return chosen.map((request, place) => [
    ideaStage(place),
    { effects: within(effects, ideaStage(place)), place, request, pattern: forge, share },
  ]);
}

const buildReport = (chain: ChainContext): ChainReport => ({
  runId: chain.effects.state.id,
  kind: "run",
  status: "completed",
  date: todayOf(chain),
  discovery: chain.discovery ?? null,
  ideas: chain.done.toSorted((a, b) => a.place - b.place).map(({ diagnosis, forge }) => ({ diagnosis, forge })),
  spend: spendOf(chain.effects.state),
  files: [],
});

export const chainMachine = defineMachine("chain", {
  start: (input: JobStart<"run">): ChainContext => ({ ...input, chosen: [input.request.diagnosis], done: [] }),
  guards: {
    "an idea is given": (context) => context.request.discovery === null,
    "every idea is done": (context) => context.done.length === context.chosen.length,
  },
  states: ({ step, child, fanOut }) => ({
    asked: branch({ "an idea is given": "ideas" }, "discovery"),
    discovery: child(discoveryMachine, discoveryStartOf, ({ report }) => ({ discovery: report }), "choice"),
    choice: step([async (chain) => ({ chosen: await choose(chain, required(chain.discovery, "a report")) })], "ideas"),
    ideas: fanOut(ideaMachine, chosenIdeas, (idea, { done }) => ({ done: [...done, idea] }), {
      guard: "every idea is done",
      target: "decided",
    }),
    decided: END,
  }),
  output: (context) => ({ report: buildReport(context) }),
});
