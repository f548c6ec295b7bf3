import type {
  Duplicate,
  EarlierIdea,
  Finding,
  Pitch,
  Query,
  ResearchSubject,
  Scope,
  ScoredIdea,
  Segment,
  SegmentResearch,
  SourceInfo,
  TeamContext,
  ToolError,
} from "@ideasmith/protocol";
import { cutTo, kindOf, type LookupBudget, required } from "@ideasmith/rubrics";
import { type JobStart, todayOf } from "../effects.ts";
import type { ResearchContext } from "../research/research-steps.ts";

export interface DiscoveryStart extends JobStart<"discover"> {
  /** Its part of each source's budget, where it shares a run. */
  share?: number;
}

/** An idea on its way to a score. */
export interface Candidate {
  slug: string;
  pitch: Pitch;
  segment: Segment | null;
  findings: string[];
  against: string[];
  /** Set where it is an idea of an earlier run. */
  earlier?: EarlierIdea;
}

export type Researched = Omit<SegmentResearch, "findings"> & { findings: Finding[] };

/** The work on one product, or on new products. Each stage fills in more of it. */
export interface Target {
  /** Begins the id of each of its tasks and findings. */
  id: string;
  scope: Scope;
  language?: string;
  queries: Partial<Record<Segment, Query[]>>;
  research: Researched[];
  proposed: Omit<Candidate, "slug">[];
  candidates: Candidate[];
  duplicates: Duplicate[];
}

export interface DiscoveryContext extends DiscoveryStart {
  sources: SourceInfo[];
  /** Sources that were asked for and cannot be used. */
  failures: ToolError[];
  budget: LookupBudget;
  targets: Target[];
  scored: ScoredIdea[];
}

export type Targets = Pick<DiscoveryContext, "targets">;

export const productOf = ({ scope }: Target): string | null => scope.profile?.name ?? null;

export const findingsIn = ({ research }: Target): Finding[] => research.flatMap(({ findings }) => findings);

/** The targets are independent, so each stage works on all at once. */
export function forEachTarget(
  work: (target: Target, discovery: DiscoveryContext) => Promise<Partial<Target>>,
): (discovery: DiscoveryContext) => Promise<Targets> {
  return async (discovery) => ({
    targets: await Promise.all(discovery.targets.map(async (one) => ({ ...one, ...(await work(one, discovery)) }))),
  });
}

const DESCRIBED = 1_500;

export function searchSubjectOf({ scope: { profile, watched } }: Target, { request }: DiscoveryStart): ResearchSubject {
  return {
    product: profile && {
      name: profile.name,
      description: cutTo(profile.description, DESCRIBED),
      stack: profile.stack.slice(0, 12),
    },
    portfolio: profile ? [] : request.portfolio,
    rivals: watched.filter(({ role }) => role === "rival").map(({ name }) => name),
    focus: request.focus,
    themes: request.themes,
  };
}

export function researchContextOf(target: Target, discovery: DiscoveryStart): ResearchContext {
  return {
    effects: discovery.effects,
    subject: searchSubjectOf(target, discovery),
    language: required(target.language, "the language"),
    today: todayOf(discovery),
  };
}

export function teamContextOf(target: Target, discovery: DiscoveryStart): TeamContext {
  const { portfolio, focus, themes, constraints } = discovery.request;
  const { language, today } = researchContextOf(target, discovery);
  return {
    kind: kindOf(target.scope),
    profile: target.scope.profile,
    portfolio,
    focus: [...focus, ...themes],
    constraints,
    language,
    today,
  };
}

/** Reused research was live when it was made. */
export const hasLiveResearch = ({ targets }: DiscoveryContext): boolean =>
  targets.some(({ research }) => research.some(({ method, reusedFrom }) => method.answered > 0 || reusedFrom !== null));
