import { type ForgeRequest, type Judging, PANEL_SEATS } from "@ideasmith/protocol";
import { RESEARCHABLE } from "../diagnosis/dimensions.ts";
import type { Calls } from "../estimate.ts";
import { BRACKETS, seedingsOf } from "./bracket.ts";

/** Planning the searches on some dimensions of an idea, and reading what they bring. */
export const researchCalls = (dimensions: number): Calls[] => [
  { kind: "search-plan", seat: "intake", count: 1 },
  { kind: "findings", seat: "judge", count: dimensions },
];

export const debateCalls = (matches: number): Calls[] => [
  { kind: "opening", seat: "contender", count: 2 * matches },
  { kind: "rebuttal", seat: "contender", count: 2 * matches },
];

export const readingsOf = (judging: Judging): number => (judging === "both-orders" ? 2 : 1);

/** Every call of a forge that needs no repair and no second request. */
export function forgeCalls({ mode, judging, panel, evidence, sources }: ForgeRequest): Calls[] {
  const matches = BRACKETS[mode].length;
  const readings = readingsOf(judging);
  return [
    { kind: "intake", seat: "intake", count: 1 },
    ...(sources === undefined || sources?.length === 0 ? [] : researchCalls(RESEARCHABLE.length)),
    { kind: "variant", seat: "contender", count: seedingsOf(mode).length },
    ...debateCalls(matches),
    { kind: "reading", seat: "judge", count: readings * (panel ? matches - 1 : matches) },
    ...(panel ? PANEL_SEATS.map((seat): Calls => ({ kind: "reading", seat, count: readings })) : []),
    { kind: "carry-forward", seat: "contender", count: matches },
    { kind: "critique", seat: "judge", count: 1 },
    { kind: "final-amendment", seat: "contender", count: 1 },
    { kind: "concern-check", seat: "judge", count: Number(evidence?.weaknesses.some(({ isGap }) => !isGap) ?? false) },
    { kind: "closing-check", seat: "judge", count: readings },
  ];
}
