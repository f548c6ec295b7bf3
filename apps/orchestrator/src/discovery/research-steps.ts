import { NO_LIVE_RESEARCH, type Passage, type Segment } from "@ideasmith/protocol";
import {
  type Answered,
  assignLookups,
  CUSTOMERS,
  customerLookupsOf,
  docsLookupsOf,
  methodOf,
  passagesOf,
  SEGMENTS,
  type SourceQuery,
  searchesFor,
  segmentsOf,
  sinceLastCopy,
  topicOf,
  watchLookupsOf,
} from "@ideasmith/rubrics";
import { todayOf } from "../effects.ts";
import { readPassages, readSearches, runQueries, unsourcedFinding, withIds } from "../research/research-steps.ts";
import {
  type DiscoveryContext,
  inEachScope,
  productOf,
  type Researched,
  researchContextOf,
  type ScopeWork,
  searchSubjectOf,
} from "./discovery-context.ts";

/** The plan also settles the language, so it is made even where every segment is reused. */
export const planSearches = inEachScope(async (field, discovery) => {
  const segments = segmentsOf(field.scope);
  const { language, queries } = await discovery.effects.perform(`${field.id}-plan`, {
    kind: "search-plan",
    seat: "intake",
    input: {
      subject: searchSubjectOf(field, discovery),
      language: discovery.request.language,
      today: todayOf(discovery),
      topics: segments.map(topicOf),
    },
  });
  return { language, queries: Object.fromEntries(segments.map((segment, index) => [segment, queries[index]])) };
});

/** One list of sourceQueries, as it was wanted and as the budget let it be. */
interface Round {
  wanted: SourceQuery[];
  granted: SourceQuery[];
}

const leftOut = ({ wanted, granted }: Round): number => wanted.length - granted.length;

function planSegmentSearches(
  { scope, queries }: ScopeWork,
  segment: Segment,
  discovery: DiscoveryContext,
): SourceQuery[] {
  if (scope.reusable[segment]) return [];
  const { sources } = discovery;
  return [
    ...searchesFor(sources, SEGMENTS[segment].angles, queries[segment] ?? [], todayOf(discovery)),
    ...assignLookups(sources, docsLookupsOf(scope, segment)),
  ];
}

async function researchSegment(
  field: ScopeWork,
  segment: Segment,
  search: Round,
  watch: Round,
  discovery: DiscoveryContext,
): Promise<Researched> {
  const research = researchContextOf(field, discovery);
  const [id, topic] = [`${field.id}-${segment}`, topicOf(segment)];
  const reused = field.scope.reusable[segment];
  const searching = runQueries(research.effects, `${id}-search`, search.granted);
  const watching = runQueries(research.effects, `${id}-watch`, watch.granted);
  const changes = (answers: Answered[]): Passage[] =>
    passagesOf(answers.map((answer) => sinceLastCopy(answer, discovery.request.copies)));
  const [searched, watched] = await Promise.all([
    searching.then((answers) => readSearches(research, `${id}-findings`, topic, answers)),
    watching.then((answers) => readPassages(research, `${id}-news`, topic, changes(answers), "watch")),
  ]);
  return {
    product: productOf(field),
    segment,
    reusedFrom: reused?.date ?? null,
    findings: withIds(id, [...watched.findings, ...(reused?.findings ?? searched)]),
    method: methodOf([...(await searching), ...(await watching)], leftOut(search) + leftOut(watch)),
  };
}

const MOST_THREADS = 40;

async function hearCustomers(field: ScopeWork, round: Round, discovery: DiscoveryContext): Promise<Researched> {
  const research = researchContextOf(field, discovery);
  const id = `${field.id}-customers`;
  const { signals, counts } = field.scope.customers;
  const answers = await runQueries(research.effects, id, round.granted);
  const threads = passagesOf(answers, MOST_THREADS).map((passage): Passage => ({ ...passage, kind: "feedback" }));
  const topic = { ...CUSTOMERS, asks: [CUSTOMERS.asks, ...counts].join("\n") };
  const { findings } = await readPassages(research, `${id}-findings`, topic, [...threads, ...signals], "customers");
  return {
    product: productOf(field),
    segment: "customers",
    reusedFrom: null,
    findings: withIds(id, findings),
    method: methodOf(answers, leftOut(round)),
  };
}

/** The budgets are shared out before any lookup starts, so that the order in which they end changes nothing. */
export function research(discovery: DiscoveryContext): Promise<ScopeWork[]> {
  const { sources, budget, fields } = discovery;
  const rounds: Round[] = [];
  const roundOf = (wanted: SourceQuery[]): Round => {
    const round = { wanted, granted: [] };
    rounds.push(round);
    return round;
  };
  const plans = fields.map((field) => ({
    field,
    customers: roundOf(assignLookups(sources, customerLookupsOf(field.scope))),
    segments: segmentsOf(field.scope).map((segment) => ({
      segment,
      search: roundOf(planSegmentSearches(field, segment, discovery)),
      watch: roundOf(assignLookups(sources, watchLookupsOf(field.scope, segment))),
    })),
  }));
  const granted = budget.grant(rounds.map(({ wanted }) => wanted));
  for (const [index, round] of rounds.entries()) round.granted = granted[index] ?? [];

  return Promise.all(
    plans.map(async ({ field, customers, segments }) => ({
      ...field,
      research: await Promise.all([
        ...segments.map(({ segment, search, watch }) => researchSegment(field, segment, search, watch, discovery)),
        hearCustomers(field, customers, discovery),
      ]),
    })),
  );
}

/** Only where no source worked. Every finding of the run then carries the mark, customers' too. */
export const recall = inEachScope(async (field, discovery) => {
  const { effects, subject, language } = researchContextOf(field, discovery);
  const remembered = async ({ segment, findings }: Researched): Promise<Researched["findings"]> => {
    if (segment === "customers") return findings;
    const id = `${field.id}-${segment}`;
    const { claims } = await effects.perform(`${id}-recall`, {
      kind: "recall",
      input: { subject, language, topic: topicOf(segment) },
    });
    return withIds(
      id,
      claims.map((claim) => unsourcedFinding(claim, "memory")),
    );
  };
  const marked = async (one: Researched): Promise<Researched> => ({
    ...one,
    findings: (await remembered(one)).map((finding) => ({
      ...finding,
      verification: "UNVERIFIED",
      note: NO_LIVE_RESEARCH,
    })),
  });
  return { research: await Promise.all(field.research.map(marked)) };
});
