import type { Claim, Finding, Passage, ResearchSubject, SourceInfo, ToolError, Topic } from "@ideasmith/protocol";
import {
  type Answered,
  chosenSources,
  describeTopic,
  methodOf,
  passagesOf,
  type SourceQuery,
  verificationOf,
} from "@ideasmith/rubrics";
import type { Effects } from "../effects.ts";

/** What every piece of research on one subject shares. */
export interface ResearchContext {
  effects: Effects;
  subject: ResearchSubject;
  language: string;
  today: string;
}

interface SurveyContext {
  effects: Effects;
  request: { sources?: string[] | null };
  /** Its part of each source's budget, where it shares a run. */
  share?: number;
}

/** Where no source is wanted, no research agent is needed, so none is asked. */
export async function surveySources(context: SurveyContext): Promise<{ sources: SourceInfo[]; failures: ToolError[] }> {
  const { effects, request, share = 1 } = context;
  const wanted = request.sources ?? null;
  if (wanted?.length === 0) return { sources: [], failures: [] };
  const { sources, failures } = chosenSources(await effects.perform("survey", { kind: "survey", input: {} }), wanted);
  return { sources: sources.map((source) => ({ ...source, budget: Math.floor(source.budget * share) })), failures };
}

export function runQueries(effects: Effects, id: string, sourceQueries: readonly SourceQuery[]): Promise<Answered[]> {
  return Promise.all(
    sourceQueries.map(async (sourceQuery, index) => ({
      ...sourceQuery,
      ...(await effects.perform(`${id}-${index + 1}`, { kind: "lookup", input: sourceQuery })),
    })),
  );
}

type Unnumbered = Omit<Finding, "id">;

const findingOf = (claim: Claim, basis: Finding["basis"]): Unnumbered => ({
  ...claim,
  basis,
  verification: verificationOf(claim),
  searches: [],
});

export const unsourcedFinding = (claim: string, basis: "absence" | "memory", searches: string[] = []): Unnumbered => ({
  ...findingOf({ claim, sources: [], rivalMove: "none", keywords: null }, basis),
  searches,
});

export const withIds = (prefix: string, findings: readonly Unnumbered[]): Finding[] =>
  findings.map((finding, index) => ({ ...finding, id: `${prefix}-${index + 1}` }));

export async function readPassages(
  { effects, ...research }: ResearchContext,
  id: string,
  topic: Topic,
  passages: Passage[],
  basis: "search" | "watch" | "customers",
  counts?: string[],
): Promise<{ findings: Unnumbered[]; absences: string[] }> {
  if (passages.length === 0) return { findings: [], absences: [] };
  const { claims, absences } = await effects.perform(id, {
    kind: "findings",
    input: { ...research, topic, passages, counts },
  });
  return { findings: claims.map((claim) => findingOf(claim, basis)), absences };
}

/** What some searches show. An absence is claimed only of those that were answered: a failed one shows nothing. */
export async function readSearches(
  research: ResearchContext,
  id: string,
  topic: Topic,
  answers: readonly Answered[],
): Promise<Unnumbered[]> {
  const { searches } = methodOf(answers);
  const passages = passagesOf(answers);
  if (passages.length === 0)
    return searches.length > 0
      ? [unsourcedFinding(`Nothing was found on this. ${describeTopic(topic)}`, "absence", searches)]
      : [];
  const { findings, absences } = await readPassages(research, id, topic, passages, "search");
  return [...findings, ...absences.map((claim) => unsourcedFinding(claim, "absence", searches))];
}
