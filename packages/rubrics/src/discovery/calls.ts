import type { DiscoveryRequest, Scope } from "@ideasmith/protocol";
import type { Calls } from "../estimate.ts";
import { segmentsOf, watchLookupsOf } from "./segments.ts";

export const IDEAS_PER_SEGMENT = 3;
/** Ideas that one call of a judge scores. */
export const RATED_TOGETHER = 6;
/** Earlier ideas that a run scores again. */
export const MOST_RESCORED = 20;

function callsIn(scope: Scope, researches: boolean): Calls[] {
  const segments = segmentsOf(scope);
  const searched = segments.filter((segment) => !scope.reusable[segment]).length;
  const watched = segments.filter((segment) => watchLookupsOf(scope, segment).length > 0).length;
  const { repos, signals } = scope.customers;
  const customers = Number(signals.length > 0 || (researches && repos.length > 0));
  const rated = segments.length * IDEAS_PER_SEGMENT + scope.earlier.filter(({ due }) => due).length;
  // Where no source works, recalling takes the place of reading the searches.
  const reading: Calls[] = researches
    ? [
        { kind: "findings", seat: "judge", count: searched + watched + customers },
        { kind: "second-source", seat: "judge", count: segments.length },
      ]
    : [
        { kind: "findings", seat: "judge", count: customers },
        { kind: "recall", seat: "contender", count: segments.length },
      ];
  return [
    { kind: "search-plan", seat: "intake", count: 1 },
    ...reading,
    { kind: "ideas", seat: "contender", count: segments.length },
    { kind: "duplicates", seat: "judge", count: 1 },
    { kind: "rating", seat: "judge", count: Math.ceil(rated / RATED_TOGETHER) },
  ];
}

/** The most calls that a discovery makes without repairs. */
export function discoveryCalls({ scopes, sources }: DiscoveryRequest): Calls[] {
  return scopes.flatMap((scope) => callsIn(scope, sources?.length !== 0));
}
