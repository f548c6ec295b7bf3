import {
  Angle,
  type DiscoveryReport,
  type Lookup,
  modelsOf,
  NO_LIVE_RESEARCH,
  type ScoredIdea,
  spendOf,
} from "@ideasmith/protocol";
import {
  BACKLOG_SHOWN,
  byRank,
  counted,
  customerLookupsOf,
  distinctErrors,
  listed,
  segmentsOf,
  skippedWarnings,
  smallModelWarning,
  sum,
  toRankedIdea,
  watchLookupsOf,
} from "@ideasmith/rubrics";
import { todayOf } from "../effects.ts";
import { type DiscoveryContext, findingsIn, hasLiveResearch } from "./discovery-context.ts";

const NEEDS: Partial<Record<Lookup["want"], string>> = {
  discussions: "the source github and a GITHUB_TOKEN",
  issues: "the source github",
  releases: "the source github",
  feed: "the source feeds",
  page: "the source feeds",
};

/** A channel, a feed or a page in the settings that no source of this run could read. */
function unread({ targets, sources }: DiscoveryContext): string[] {
  const lookups = targets.flatMap(({ scope }) => [
    ...customerLookupsOf(scope),
    ...segmentsOf(scope).flatMap((segment) => watchLookupsOf(scope, segment)),
  ]);
  const unserved = lookups.filter(({ want }) => NEEDS[want] && !sources.some(({ offers }) => offers.includes(want)));
  const named = (lookup: Lookup): string[] =>
    "repo" in lookup
      ? [`the ${lookup.want} of ${lookup.repo}`]
      : "url" in lookup
        ? [`the ${lookup.want} at ${new URL(lookup.url).host}`]
        : [];
  return [...new Set(unserved.map(({ want }) => NEEDS[want]))].map((needs) => {
    const names = new Set(unserved.filter(({ want }) => NEEDS[want] === needs).flatMap(named));
    return `Not read: ${listed([...names])}. That needs ${needs}.`;
  });
}

function warningsOf(discovery: DiscoveryContext, failed: string[], models: string[]): string[] {
  const findings = discovery.targets.flatMap(findingsIn);
  const overBudget = sum(discovery.targets.flatMap(({ research }) => research.map(({ method }) => method.overBudget)));
  const live = hasLiveResearch(discovery);
  const when = (holds: boolean, warning: string): string[] => (holds ? [warning] : []);
  return [
    ...when(
      !live,
      `${NO_LIVE_RESEARCH}. No source worked, so all that is said of the market comes from a model's memory.`,
    ),
    ...skippedWarnings(discovery.effects.state),
    ...smallModelWarning(models),
    ...when(
      failed.length > 0,
      `${listed(failed)} failed, at least once. Each error stands under "Sources that failed".`,
    ),
    ...when(
      live && findings.every(({ sources }) => sources.length === 0),
      "Nothing was found: no search brought back anything to quote.",
    ),
    ...when(
      !findings.some(({ basis }) => basis === "customers"),
      "There are no signals from your own customers, and without them no new idea can reach a brief.",
    ),
    ...when(
      discovery.sources.length > 0 &&
        !discovery.sources.some(({ offers }) => Angle.options.some((angle) => offers.includes(angle))),
      "Of those in this run, no source can search. Only the feeds, pages and repositories in your config were read.",
    ),
    ...when(overBudget > 0, `${counted(overBudget, "search", "searches")} had no room in a source's budget.`),
    ...unread(discovery),
    ...discovery.request.notes,
  ];
}

function backlogOf({ request, scored }: DiscoveryContext): DiscoveryReport["backlog"] {
  const isOpen = ({ before }: ScoredIdea): boolean => before?.status !== "deferred";
  const untouched = request.scopes
    .flatMap(({ earlier }) => earlier)
    .filter(({ slug }) => !scored.some((idea) => idea.slug === slug));
  return [
    ...scored.filter((idea) => idea.route === "backlog" && isOpen(idea)).map(toRankedIdea),
    ...untouched.filter(({ route, status }) => route === "backlog" && status === "proposed"),
  ]
    .sort(byRank)
    .slice(0, BACKLOG_SHOWN)
    .map(({ slug, title, composite, evidence }) => ({ slug, title, composite, evidence }));
}

export function buildReport(discovery: DiscoveryContext): DiscoveryReport {
  const { effects, request, targets, failures, scored } = discovery;
  const research = targets.flatMap((target) => target.research);
  const toolErrors = distinctErrors([...failures, ...research.flatMap(({ method }) => method.failures)]);
  const models = modelsOf(effects.state);
  const isNews = ({ before }: ScoredIdea): boolean => before === null || before.status === "rejected";
  return {
    runId: effects.state.id,
    kind: "discover",
    status: "completed",
    date: todayOf(discovery),
    focus: request.focus,
    liveResearch: hasLiveResearch(discovery),
    toolErrors,
    warnings: warningsOf(discovery, [...new Set(toolErrors.map(({ source }) => source))], models),
    research: research.map((one) => ({ ...one, findings: one.findings.map(({ id }) => id) })),
    findings: targets.flatMap(findingsIn),
    ideas: scored.filter(isNews),
    rescored: scored.filter((idea) => !isNews(idea)),
    duplicates: targets.flatMap(({ duplicates }) => duplicates),
    dropped: targets.flatMap(({ proposed }) => proposed).filter(({ findings }) => findings.length === 0).length,
    backlog: backlogOf(discovery),
    thresholds: request.thresholds,
    models,
    spend: spendOf(effects.state),
    files: [],
  };
}
