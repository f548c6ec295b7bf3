import type { EvidenceKind, SourceMark } from "@ideasmith/protocol";
import { independentCount } from "../research/independence.ts";
import { listed } from "../text/segments.ts";

/** For an idea that was imported with only the six judged scores. */
export const IMPORTED_EVIDENCE = 0.3;

export interface Evidence {
  /** Independent sources. */
  market: number;
  /** Distinct authors and metrics. */
  signals: number;
  kinds: Set<EvidenceKind>;
}

export function evidenceIn(marks: readonly SourceMark[]): Evidence {
  return {
    market: independentCount(marks.filter(({ kind }) => kind === "market")),
    signals: new Set(marks.filter(({ kind }) => kind !== "market").map(({ origin }) => origin)).size,
    kinds: new Set(marks.map(({ kind }) => kind)),
  };
}

export function strengthOf({ market, signals, kinds }: Evidence): number {
  if (market === 0) return signals === 0 ? 0.1 : signals === 1 ? 0.3 : 0.5;
  if (kinds.has("feedback") && kinds.has("analytics")) {
    if (kinds.has("revenue")) return signals >= 5 ? 1 : 0.9;
    return signals >= 5 ? 0.85 : 0.8;
  }
  if (signals >= 5) return 0.75;
  if (signals >= 3) return 0.7;
  if (signals === 2) return 0.6;
  if (signals === 1) return 0.55;
  return market >= 3 ? 0.5 : market === 2 ? 0.4 : 0.3;
}

/** Ever stronger evidence. Each rung is counted with a market source. */
const RUNGS: { signals: number; kinds: EvidenceKind[] }[] = [
  { signals: 0, kinds: [] },
  { signals: 2, kinds: [] },
  { signals: 3, kinds: [] },
  { signals: 5, kinds: [] },
  { signals: 5, kinds: ["feedback", "analytics"] },
  { signals: 5, kinds: ["feedback", "analytics", "revenue"] },
];

const KIND_WORDS: Record<EvidenceKind, string> = {
  market: "a source in the market",
  feedback: "customers' feedback",
  analytics: "usage data",
  revenue: "revenue won or lost over it",
};

/** The least further evidence whose strength would be `enough`, in words. */
export function evidenceNeeded(has: Evidence, enough: (strength: number) => boolean): string | undefined {
  const reached = RUNGS.map(({ signals, kinds }) => ({
    market: Math.max(1, has.market),
    signals: Math.max(signals, has.signals),
    kinds: new Set<EvidenceKind>(["market", ...has.kinds, ...kinds]),
  })).find((evidence) => enough(strengthOf(evidence)));
  if (!reached) return undefined;
  const more = reached.signals - has.signals;
  return listed([
    ...(more > 0 ? [`${more} ${has.signals > 0 ? "more " : ""}of your own customers asking for it`] : []),
    ...[...reached.kinds]
      .filter((kind) => !has.kinds.has(kind) && (kind !== "feedback" || more === 0))
      .map((kind) => KIND_WORDS[kind]),
  ]);
}
