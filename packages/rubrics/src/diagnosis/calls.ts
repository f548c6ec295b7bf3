import { type ChainRequest, type DiagnosisRequest, Dimension } from "@ideasmith/protocol";
import { discoveryCalls } from "../discovery/calls.ts";
import type { Calls } from "../estimate.ts";
import { forgeCalls, researchCalls } from "../forge/calls.ts";
import { RESEARCHABLE } from "./dimensions.ts";
import { settledCause, weakIn } from "./weakness.ts";

const perhaps = (calls: Calls[]): Calls[] => calls.map((one) => ({ ...one, perhaps: true }));

const ALL = Dimension.options.length;

/** MarketResearch gaps, scoring them again, and analysing whatever is then weak. */
function secondPass(gaps: number): Calls[] {
  if (gaps === 0) return [];
  return perhaps([
    ...researchCalls(gaps),
    { kind: "dimension-score", seat: "judge", count: gaps },
    { kind: "root-cause", seat: "judge", count: ALL },
  ]);
}

/** The most calls that a diagnosis makes without repairs. */
export function diagnosisCalls({ dossier, causes, pivots, sources }: DiagnosisRequest): Calls[] {
  const researches = sources?.length !== 0;
  const { scores, grounds, findings } = dossier;
  if (!scores) {
    const scorable = Dimension.options.filter(
      (dimension) =>
        grounds[dimension] ||
        (researches && RESEARCHABLE.includes(dimension)) ||
        (dimension === "demand" && findings.length > 0),
    ).length;
    return [
      { kind: "intake", seat: "intake", count: 1 },
      ...(researches ? researchCalls(RESEARCHABLE.length) : []),
      { kind: "dimension-score", seat: "judge", count: scorable },
      ...perhaps([{ kind: "root-cause", seat: "judge", count: scorable }]),
      ...secondPass(researches ? RESEARCHABLE.length : 0),
      { kind: "pivots", seat: "contender", count: Number(pivots && scorable > 0) },
    ];
  }

  const weak = weakIn(scores).map((dimension) => ({
    dimension,
    cause: settledCause(dimension, { ...dossier, scores, causes, lane: "b2c" })?.cause,
  }));
  const gaps = researches
    ? weak.filter(
        ({ dimension, cause = "knowledge-gap" }) => cause === "knowledge-gap" && RESEARCHABLE.includes(dimension),
      ).length
    : 0;
  const mayPivot = gaps > 0 || weak.some(({ cause }) => cause !== "structural" && cause !== "knowledge-gap");
  return [
    { kind: "root-cause", seat: "judge", count: weak.filter(({ dimension }) => scores[dimension] !== null).length },
    ...secondPass(gaps),
    { kind: "pivots", seat: "contender", count: Number(pivots && mayPivot) },
  ];
}

export function chainCalls({ discovery, top, diagnosis, forge }: ChainRequest): Calls[] {
  // A discovered idea brings findings, which may give one more dimension a score, a cause and a pivot.
  const fromFindings: Calls[] =
    discovery && diagnosis.sources?.length === 0
      ? perhaps([
          { kind: "dimension-score", seat: "judge", count: 1 },
          { kind: "root-cause", seat: "judge", count: 1 },
          { kind: "pivots", seat: "contender", count: 1 },
        ])
      : [];
  const ofAnIdea: Calls[] = [
    ...diagnosisCalls(diagnosis),
    ...fromFindings,
    ...forgeCalls(forge),
    { kind: "concern-check", seat: "judge", count: 1 },
  ];
  return [...(discovery ? discoveryCalls(discovery) : []), ...Array.from({ length: top ?? 1 }, () => ofAnIdea).flat()];
}
