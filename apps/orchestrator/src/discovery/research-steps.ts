import { NO_LIVE_RESEARCH, type Passage, type Segment } from "@ideasmith/protocol";
import {
  type Answered,
  assignLookups,
  customerLookupsOf,
  docsLookupsOf,
  methodOf,
  passagesOf,
  SEGMENTS,
  type SourceQuery,
  searchesFor,
  segmentsOf,
  sinceLastCopy,
  watchLookupsOf,
} from "@ideasmith/rubrics";
import { todayOf } from "../effects.ts";
import { readPassages, readSearches, runQueries, unsourcedFinding, withIds } from "../research/research-steps.ts";
import {
  type DiscoveryContext,
  forEachTarget,
  productOf,
  type Researched,
  researchContextOf,
  searchSubjectOf,
  type Target,
  type Targets,
} from "./discovery-context.ts";

/** The plan also settles the language, so it is made even where every segment is reused. */
export const planSearches = forEachTarget(async (target, discovery) => {
  const segments = segmentsOf(target.scope);
  const { language, queries } = await discovery.effects.perform(`${target.id}-plan`, {
    kind: "search-plan",
    input: {
      subject: searchSubjectOf(target, discovery),
      language: discovery.request.language,
      today: todayOf(discovery),
      topics: segments,
      tried: [],
    },
  });
  return { language, queries: Object.fromEntries(segments.map((segment, index) => [segment, queries[index]])) };
});

/** One list of queries, as it was wanted and as the budget let it be. */
interface Round {
  wanted: SourceQuery[];
  granted: SourceQuery[];
}

const leftOut = ({ wanted, granted }: Round): number => wanted.length - granted.length;

function planSegmentSearches({ scope, queries }: Target, segment: Segment, discovery: DiscoveryContext): SourceQuery[] {
  if (scope.reusable[segment]) return [];
  const { sources } = discovery;
  return [
    ...searchesFor(sources, SEGMENTS[segment].angles, queries[segment] ?? [], todayOf(discovery)),
    ...assignLookups(sources, docsLookupsOf(scope, segment)),
  ];
}

async function researchSegment(
  target: Target,
  segment: Segment,
  search: Round,
  watch: Round,
  discovery: DiscoveryContext,
): Promise<Researched> {
  const research = researchContextOf(target, discovery);
  const id = `${target.id}-${segment}`;
  const reused = target.scope.reusable[segment];
  const searching = runQueries(research.effects, `${id}-search`, search.granted);
  const watching = runQueries(research.effects, `${id}-watch`, watch.granted);
  const changes = (answers: Answered[]): Passage[] =>
    passagesOf(answers.map((answer) => sinceLastCopy(answer, discovery.request.copies)));
  const [searched, watched] = await Promise.all([
    searching.then((answers) => readSearches(research, `${id}-findings`, segment, answers)),
    watching.then((answers) => readPassages(research, `${id}-news`, segment, changes(answers), "watch")),
  ]);
  return {
    product: productOf(target),
    segment,
    reusedFrom: reused?.date ?? null,
    findings: withIds(id, [...watched.findings, ...(reused?.findings ?? searched)]),
    method: methodOf([...(await searching), ...(await watching)], leftOut(search) + leftOut(watch)),
  };
}

const MOST_THREADS = 40;

async function hearCustomers(target: Target, round: Round, discovery: DiscoveryContext): Promise<Researched> {
  const research = researchContextOf(target, discovery);
  const id = `${target.id}-customers`;
  const { signals, counts } = target.scope.customers;
  const answers = await runQueries(research.effects, id, round.granted);
  const threads = passagesOf(answers, MOST_THREADS).map((passage): Passage => ({ ...passage, kind: "feedback" }));
  const passages = [...threads, ...signals];
  const { findings } = await readPassages(research, `${id}-findings`, "customers", passages, "customers", counts);
  return {
    product: productOf(target),
    segment: "customers",
    reusedFrom: null,
    findings: withIds(id, findings),
    method: methodOf(answers, leftOut(round)),
  };
}

/** The budgets are shared out before any lookup starts, so that the order in which they end changes nothing. */
export async function researchTargets(discovery: DiscoveryContext): Promise<Targets> {
  const { sources, budget, targets } = discovery;
  const rounds: Round[] = [];
  const roundOf = (wanted: SourceQuery[]): Round => {
    const round = { wanted, granted: [] };
    rounds.push(round);
    return round;
  };
  const plans = targets.map((target) => ({
    target,
    customers: roundOf(assignLookups(sources, customerLookupsOf(target.scope))),
    segments: segmentsOf(target.scope).map((segment) => ({
      segment,
      search: roundOf(planSegmentSearches(target, segment, discovery)),
      watch: roundOf(assignLookups(sources, watchLookupsOf(target.scope, segment))),
    })),
  }));
  const granted = budget.grant(rounds.map(({ wanted }) => wanted));
  for (const [index, round] of rounds.entries()) round.granted = granted[index] ?? [];

  const researched = plans.map(async ({ target, customers, segments }) => ({
    ...target,
    research: await Promise.all([
      ...segments.map(({ segment, search, watch }) => researchSegment(target, segment, search, watch, discovery)),
      hearCustomers(target, customers, discovery),
    ]),
  }));
  return { targets: await Promise.all(researched) };
}

/** Only where no source worked. Every finding of the run then carries the mark, customers' too. */
export const recall = forEachTarget(async (target, discovery) => {
  const { effects, subject, language } = researchContextOf(target, discovery);
  const remembered = async ({ segment, findings }: Researched): Promise<Researched["findings"]> => {
    if (segment === "customers") return findings;
    const id = `${target.id}-${segment}`;
    const { claims } = await effects.perform(`${id}-recall`, {
      kind: "recall",
      input: { subject, language, topic: segment },
    });
    const recalled = claims.map((claim) => unsourcedFinding(claim, "memory"));
    return withIds(id, recalled);
  };
  const marked = async (one: Researched): Promise<Researched> => ({
    ...one,
    findings: (await remembered(one)).map((finding) => ({
      ...finding,
      verification: "UNVERIFIED",
      note: NO_LIVE_RESEARCH,
    })),
  });
  return { research: await Promise.all(target.research.map(marked)) };
});
