import type {
  DiscoveryRequest,
  Duplicate,
  EarlierIdea,
  Finding,
  Pitch,
  Query,
  Scope,
  ScoredIdea,
  Segment,
  SegmentResearch,
  SourceInfo,
  TeamContext,
  ToolError,
} from "@ideasmith/protocol";
import { cutTo, kindOf, type LookupBudget, required } from "@ideasmith/rubrics";
import { type Effects, todayOf } from "../effects.ts";
import type { ResearchContext } from "../research/research-steps.ts";

export interface DiscoveryInput {
  effects: Effects;
  request: DiscoveryRequest;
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
export interface ScopeWork {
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

export interface DiscoveryContext extends DiscoveryInput {
  sources: SourceInfo[];
  /** Sources that were asked for and cannot be used. */
  failures: ToolError[];
  budget: LookupBudget;
  fields: ScopeWork[];
  scored: ScoredIdea[];
}

export const productOf = ({ scope }: ScopeWork): string | null => scope.profile?.name ?? null;

export const findingsIn = ({ research }: ScopeWork): Finding[] => research.flatMap(({ findings }) => findings);

/** The fields are independent, so each stage works on all at once. */
export function inEachScope(
  work: (field: ScopeWork, discovery: DiscoveryContext) => Promise<Partial<ScopeWork>>,
): (discovery: DiscoveryContext) => Promise<ScopeWork[]> {
  return (discovery) =>
    Promise.all(discovery.fields.map(async (field) => ({ ...field, ...(await work(field, discovery)) })));
}

const DESCRIBED = 1_500;

/** What searches are planned from. It holds no customer's words, and none of the team's plans or history. */
export function searchSubjectOf({ scope: { profile, watched } }: ScopeWork, { request }: DiscoveryInput): string {
  const part = (label: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`${label}: ${items.join("; ")}`] : [];
  return [
    profile
      ? `Features for the product ${profile.name}. ${cutTo(profile.description, DESCRIBED)}`
      : "Ideas for a new product.",
    ...part("Its stack", profile?.stack.slice(0, 12) ?? []),
    ...part("The team's products", profile ? [] : request.portfolio),
    ...part(
      "Rivals",
      watched.filter(({ role }) => role === "rival").map(({ name }) => name),
    ),
    ...part("Focus", request.focus),
    ...part("Themes", request.themes),
  ].join("\n");
}

export function researchContextOf(field: ScopeWork, discovery: DiscoveryInput): ResearchContext {
  return {
    effects: discovery.effects,
    subject: searchSubjectOf(field, discovery),
    language: required(field.language, "the language"),
    today: todayOf(discovery),
  };
}

export function teamContextOf(field: ScopeWork, discovery: DiscoveryInput): TeamContext {
  const { portfolio, focus, themes, constraints } = discovery.request;
  const { language, today } = researchContextOf(field, discovery);
  return {
    kind: kindOf(field.scope),
    profile: field.scope.profile,
    portfolio,
    focus: [...focus, ...themes],
    constraints,
    language,
    today,
  };
}

/** Reused research was live when it was made. */
export const hasLiveResearch = ({ fields }: DiscoveryContext): boolean =>
  fields.some(({ research }) => research.some(({ method, reusedFrom }) => method.answered > 0 || reusedFrom !== null));
