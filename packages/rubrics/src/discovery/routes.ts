import {
  type Finding,
  type IdeaKind,
  type IdeaScores,
  Quality,
  type Rating,
  type Route,
  type ScoredIdea,
  type Thresholds,
} from "@ideasmith/protocol";
import { isFresh } from "../dates.ts";
import { sum } from "../lists.ts";
import { listed } from "../text/segments.ts";
import { type Evidence, evidenceNeeded } from "./evidence.ts";

export const DEFAULT_THRESHOLDS: Thresholds = {
  brief: { composite: 0.7, evidence: 0.6 },
  registry: { composite: 0.5, evidence: 0.4 },
  feature: 0.65,
  product: 0.7,
};

/** In hundredths. */
export const IDEA_WEIGHTS: IdeaScores = {
  value: 25,
  feasibility: 15,
  alignment: 15,
  novelty: 10,
  timeCriticality: 10,
  effort: 10,
  evidenceStrength: 15,
};

const URGENT_EVIDENCE = 0.7;
const FLAGGED: Record<IdeaKind, number> = { feature: 5, product: 3 };

/** Summed in integers, so that seven scores of 0.7 give 0.7 and not a hair less. */
export function compositeOf(scores: IdeaScores): number {
  const names = Object.keys(IDEA_WEIGHTS) as (keyof IdeaScores)[];
  return sum(names.map((name) => IDEA_WEIGHTS[name] * Math.round(scores[name] * 1e6))) / 1e8;
}

export interface RankedIdea {
  composite: number;
  evidence: number;
}

export function routeFor(
  { composite, evidence }: RankedIdea,
  { brief, registry }: Thresholds = DEFAULT_THRESHOLDS,
): Route {
  if (composite >= brief.composite && evidence >= brief.evidence) return "brief";
  if (composite < registry.composite && evidence < registry.evidence) return "registry";
  return "backlog";
}

function reasonFor(route: Route, { composite, evidence }: RankedIdea, { brief, registry }: Thresholds): string {
  if (route === "brief") return `The composite reaches ${brief.composite} and the evidence ${brief.evidence}.`;
  if (route === "registry")
    return `The composite is under ${registry.composite} and the evidence under ${registry.evidence}.`;
  if (composite >= brief.composite)
    return `It scores well enough for a brief, but its evidence is under ${brief.evidence}.`;
  if (evidence >= brief.evidence)
    return `Its evidence is enough for a brief, but the composite is under ${brief.composite}.`;
  return `The composite is under ${brief.composite} and the evidence under ${brief.evidence}.`;
}

function heaviestLosses(judged: Rating["scores"]): string[] {
  const loss = (quality: Quality): number => IDEA_WEIGHTS[quality] * (1 - judged[quality]);
  return Quality.options
    .toSorted((a, b) => loss(b) - loss(a))
    .slice(0, 2)
    .map((quality) => `${quality.replace("timeCriticality", "time criticality")} (${judged[quality]})`);
}

type Routing = Pick<ScoredIdea, "scores" | "composite" | "route" | "routeReason" | "eligible" | "lacks">;

export function routingOf(
  kind: IdeaKind,
  judged: Rating["scores"],
  strength: number,
  has: Evidence,
  thresholds: Thresholds,
): Routing {
  const rankedAt = (evidence: number): RankedIdea => ({
    composite: compositeOf({ ...judged, evidenceStrength: evidence }),
    evidence,
  });
  const ranked = rankedAt(strength);
  const route = routeFor(ranked, thresholds);
  const needed = evidenceNeeded(has, (evidence) => routeFor(rankedAt(evidence), thresholds) === "brief");
  const lacks = needed
    ? `It would reach a brief with ${needed}.`
    : `No evidence would lift it to a brief while its other scores stay so low, above all ${listed(heaviestLosses(judged))}.`;
  return {
    scores: { ...judged, evidenceStrength: strength },
    composite: ranked.composite,
    route,
    routeReason: reasonFor(route, ranked, thresholds),
    eligible: route !== "brief" && ranked.composite >= thresholds[kind],
    lacks: route === "brief" ? null : lacks,
  };
}

/** A rival's move of the last 30 days, in a dated page that was read, behind an idea that customers back. */
export function urgencyOf(findings: readonly Finding[], strength: number, today: string): ScoredIdea["urgentBecause"] {
  if (strength < URGENT_EVIDENCE) return null;
  const moves = findings
    .filter(({ rivalMove }) => rivalMove !== "none")
    .flatMap(({ claim, sources }) => sources.map((source) => ({ ...source, claim })));
  const read = moves.filter(({ kind, secondHand }) => kind === "market" && !secondHand);
  return read.find(({ publishedAt }) => isFresh(publishedAt, today)) ?? null;
}

type Ranked = RankedIdea & { slug: string };

export const byRank = (a: Ranked, b: Ranked): number =>
  b.composite - a.composite || b.evidence - a.evidence || (a.slug < b.slug ? -1 : 1);

export const toRankedIdea = ({ slug, title, composite, scores }: ScoredIdea): Ranked & { title: string } => ({
  slug,
  title,
  composite,
  evidence: scores.evidenceStrength,
});

export const bestFirst = (ideas: readonly ScoredIdea[]): ScoredIdea[] =>
  ideas.toSorted((a, b) => byRank(toRankedIdea(a), toRankedIdea(b)));

export const isActionable = ({ route, eligible }: ScoredIdea): boolean => route === "brief" || eligible;

/** The best first, with the best few of each kind that pass a threshold flagged for review. */
export function rankAndFlag(ideas: readonly ScoredIdea[]): ScoredIdea[] {
  const room = { ...FLAGGED };
  return bestFirst(ideas).map((idea) => ({ ...idea, flagged: isActionable(idea) && room[idea.kind]-- > 0 }));
}

export const BACKLOG_SHOWN = 10;
