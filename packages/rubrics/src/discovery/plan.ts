import { type DiscoveryRequest, Lines, Pitch, Rating, type Scope, TeamContext, Topic } from "@ideasmith/protocol";
import { z } from "zod";
import type { Calls, JobPlan, TaskDefinitions } from "../plan.ts";
import type { SharedKind } from "../shared-tasks.ts";
import { listed, oneLine } from "../text/segments.ts";
import { resolveDiscovery } from "./request.ts";
import { segmentsOf, watchLookupsOf } from "./segments.ts";

const Text = z.string();
export const DISCOVERY_TASKS = {
  ideas: {
    role: "contender",
    label: "writing ideas",
    tokens: { prompt: 2_200, reply: 1_300 },
    input: z.object({
      setting: TeamContext,
      topic: Topic,
      findings: z.array(z.object({ id: Text, text: Text })),
      earlier: Lines,
    }),
    output: z.object({ ideas: z.array(z.object({ pitch: Pitch, findings: Lines, against: Lines })) }),
  },
  duplicates: {
    role: "judge",
    label: "looking for duplicates",
    tokens: { prompt: 4_000, reply: 200 },
    lacks: "The check for duplicates failed, so some of these ideas may repeat others.",
    input: z.object({ pairs: z.array(z.tuple([Text, Text])) }),
    output: z.object({ same: z.array(z.boolean()) }),
  },
  rating: {
    role: "judge",
    label: "scoring ideas",
    tokens: { prompt: 3_500, reply: 1_600 },
    input: z.object({ setting: TeamContext, ideas: z.array(z.object({ text: Text, claims: Lines })) }),
    output: z.object({ ratings: z.array(Rating) }),
  },
} as const satisfies TaskDefinitions;

export type DiscoveryCalls = Calls<keyof typeof DISCOVERY_TASKS | SharedKind>;

export const IDEAS_PER_SEGMENT = 3;
/** Ideas that one call of a judge scores. */
export const RATED_TOGETHER = 6;
/** Earlier ideas that a run scores again. */
export const MOST_RESCORED = 20;

function callsIn(scope: Scope, researches: boolean): DiscoveryCalls[] {
  const segments = segmentsOf(scope);
  const searched = segments.filter((segment) => !scope.reusable[segment]).length;
  const watched = segments.filter((segment) => watchLookupsOf(scope, segment).length > 0).length;
  const { repos, signals } = scope.customers;
  const customers = Number(signals.length > 0 || (researches && repos.length > 0));
  const rated = segments.length * IDEAS_PER_SEGMENT + scope.earlier.filter(({ due }) => due).length;
  // Where no source works, recalling takes the place of reading the searches.
  const reading: DiscoveryCalls[] = researches
    ? [
        { kind: "findings", count: searched + watched + customers },
        { kind: "second-source", count: segments.length },
      ]
    : [
        { kind: "findings", count: customers },
        { kind: "recall", count: segments.length },
      ];
  return [
    { kind: "search-plan", count: 1 },
    ...reading,
    { kind: "ideas", count: segments.length },
    { kind: "duplicates", count: 1 },
    { kind: "rating", count: Math.ceil(rated / RATED_TOGETHER) },
  ];
}

/** The most calls that a discovery makes without repairs. */
function discoveryCalls({ scopes, sources }: DiscoveryRequest): DiscoveryCalls[] {
  return scopes.flatMap((scope) => callsIn(scope, sources?.length !== 0));
}

export const DISCOVERY_PLAN: JobPlan<"discover", DiscoveryCalls> = {
  resolve: resolveDiscovery,
  calls: discoveryCalls,
  isExact: () => false,
  sources: ({ sources }) => sources,
  subject({ scopes, focus }) {
    const sought = scopes.map(({ profile }) => (profile ? `features for ${profile.name}` : "new products"));
    return oneLine(`Discover ${listed(sought)}${focus.length > 0 ? `: ${focus.join("; ")}` : ""}`);
  },
  repeatedText: ({ focus, constraints, scopes }) => [focus, constraints, scopes[0]?.profile],
};
