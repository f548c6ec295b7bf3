import {
  type DiscoveryReport,
  type Duplicate,
  type Finding,
  NO_LIVE_RESEARCH,
  type ScoredIdea,
} from "@ideasmith/protocol";
import { bestFirst, counted, isActionable, marksOf, mergeMethods, subjectOf } from "@ideasmith/rubrics";
import { spendText } from "../amounts.ts";
import { type Block, heading, labelled, labelledList, list, paragraph, section, table, warning } from "../blocks.ts";
import { failureBlocks, findingBlocks, methodBlocks } from "../findings.ts";
import type { JobReport } from "../job-report.ts";
import { ideaBlocks, kindText, newsBlocks, rankText, routeText, shareText } from "./idea.ts";

const BEST = 3;
const HOW_TO_DECIDE = "Decide with: ideasmith ideas show, approve, reject, defer or brief, and the slug.";

export const supportIn = ({ findings }: DiscoveryReport, idea: ScoredIdea): Finding[] =>
  findings.filter(({ id }) => idea.findings.includes(id));

export function ideaTable<Idea extends ScoredIdea>(
  ideas: readonly Idea[],
  last: { head: string; of(idea: Idea): string } = { head: "Route", of: routeText },
): Block {
  const rows = ideas.map((idea) => [
    idea.slug,
    kindText(idea),
    shareText(idea.composite),
    shareText(idea.scores.evidenceStrength),
    last.of(idea),
  ]);
  return table(["Idea", "Kind", "Composite", "Evidence", last.head], rows);
}

/** An earlier idea is among the best only if something about it is new. */
function bestBlocks(report: DiscoveryReport): Block[] {
  const moved = report.rescored.filter(
    ({ newSources, route, before }) => newSources.length > 0 || (route === "brief" && before?.route !== "brief"),
  );
  const ideas = bestFirst([...report.ideas, ...moved]);
  const summary = (idea: ScoredIdea, index: number): Block[] => [
    heading(2, `${index + 1}. ${idea.title}`),
    paragraph(`${idea.solution} ${idea.problem}`),
    ...newsBlocks(idea),
    list([
      { label: idea.slug, text: `a ${kindText(idea)}, at ${rankText(idea)}` },
      { label: "Evidence it lacks", text: idea.lacks ?? "None for a brief, which waits for your approval." },
      { label: "Next step", text: idea.nextStep },
    ]),
    ...supportIn(report, idea)
      .sort((a, b) => marksOf(b.sources).length - marksOf(a.sources).length)
      .slice(0, 3)
      .flatMap((finding) => findingBlocks(finding, 2)),
  ];
  const urgent = ideas.slice(BEST).filter((idea) => idea.urgent);
  return [
    ...([...report.ideas, ...report.rescored].some(isActionable)
      ? []
      : [paragraph("There are no actionable ideas this cycle: none is above the thresholds.")]),
    ...ideas.slice(0, BEST).flatMap(summary),
    ...section(
      "Also urgent",
      urgent.flatMap((idea) => [labelled(idea.slug, idea.title), ...newsBlocks(idea)]),
    ),
  ];
}

/** What a person reads in the terminal, and at the top of the report. */
export function discoveryBlocks(report: DiscoveryReport): Block[] {
  const { date, warnings, ideas, rescored } = report;
  const flagged = bestFirst([...ideas, ...rescored]).filter((idea) => idea.flagged);
  const toReview = flagged.map((idea) => ({ label: idea.slug, text: `${idea.title} (${routeText(idea)})` }));
  return [
    heading(1, `Discovery, ${date}`),
    ...warnings.map(warning),
    ...bestBlocks(report),
    ...section("For your review", toReview.length > 0 ? [list(toReview), paragraph(HOW_TO_DECIDE)] : []),
    ...section("All new ideas", [ideaTable(ideas)]),
    ...closingBlocks(report),
  ];
}

export function closingBlocks(report: DiscoveryReport): Block[] {
  const { ideas, rescored, toolErrors, findings, duplicates, dropped, spend, models, runId, research } = report;
  const reused = research.flatMap(({ reusedFrom }) => reusedFrom ?? []).sort();
  const verified = findings.filter(({ verification }) => verification === "VERIFIED").length;
  const made = labelledList({
    Run: `${runId}, with ${models.join(", ")}. ${spendText(spend)}`,
    Findings: `${findings.length}, of which ${verified} verified by two independent sources. Every quote is real, but it is a model that says that it bears the claim out.`,
    Ideas: `${ideas.length} new, ${rescored.length} scored again, ${counted(duplicates.length, "duplicate")}, and ${dropped} dropped for resting on no finding.`,
    Reused: reused[0] && `The searches of ${counted(reused.length, "segment")}, from ${reused[0]} on.`,
  });
  return [...failureBlocks(toolErrors), heading(2, "How this was made"), made];
}

const WHERE: Record<Duplicate["where"], string> = {
  "this-run": "merged into",
  earlier: "no new evidence for the earlier",
  rejected: "no new source for the rejected",
  product: "the product has or plans",
};

export function reportBlocks(report: DiscoveryReport): Block[] {
  const reasons = report.ideas.map((idea) => ({ label: idea.slug, text: `${idea.routeReason} ${idea.lacks ?? ""}` }));
  const routes = section("Why each went where it did", [list(reasons)]);
  return [...discoveryBlocks(report), ...routes, ...historyBlocks(report)];
}

/** How this run bears on what was known before it. */
export function historyBlocks({ rescored, backlog, duplicates }: DiscoveryReport): Block[] {
  const change = (idea: ScoredIdea): string =>
    `${routeText(idea)} (was ${idea.before?.route}, at ${shareText(idea.before?.composite ?? 0)})`;
  const waiting = backlog.map((one) => ({ label: one.slug, text: `${one.title} (${shareText(one.composite)})` }));
  const repeats = duplicates.map(({ title, where, sameAs }) => ({ label: title, text: `${WHERE[where]} ${sameAs}` }));
  return [
    ...section("Earlier ideas, scored again", [ideaTable(rescored, { head: "Route", of: change })]),
    ...section("The backlog", [list(waiting)]),
    ...section("Duplicates", [list(repeats)]),
  ];
}

const markOf = ({ liveResearch }: DiscoveryReport): Block[] => (liveResearch ? [] : [warning(NO_LIVE_RESEARCH)]);

export function researchBlocks(report: DiscoveryReport, product: string | null): Block[] {
  const own = report.research.filter((one) => one.product === product);
  const segments = own.flatMap(({ segment, reusedFrom, findings: ids }) => {
    const findings = report.findings.filter(({ id }) => ids.includes(id)).flatMap((finding) => findingBlocks(finding));
    return [
      heading(2, segment),
      ...(reusedFrom ? [paragraph(`Its searches are those of ${reusedFrom}.`)] : []),
      ...(findings.length > 0 ? findings : [paragraph("No findings.")]),
    ];
  });
  const method = mergeMethods(own.map((one) => one.method));
  // A source that could not even be started failed for every segment.
  const unstarted = report.toolErrors.filter(
    ({ source }) => !report.research.some((one) => one.method.failures.some((failure) => failure.source === source)),
  );
  return [
    heading(1, `Research for ${product ?? "new products"}, ${report.date}`),
    ...markOf(report),
    ...segments,
    ...methodBlocks({ ...method, failures: [...unstarted, ...method.failures] }),
  ];
}

export function ideaListBlocks(report: DiscoveryReport, product: string | null): Block[] {
  const ideas = report.ideas.filter((idea) => idea.product === product);
  return [
    heading(1, `${product === null ? "Product concepts" : `Feature ideas for ${product}`}, ${report.date}`),
    ...markOf(report),
    ...(ideas.length > 0
      ? ideas.flatMap((idea) => ideaBlocks(idea, supportIn(report, idea), 2))
      : [paragraph("There are no new ideas.")]),
  ];
}

export const DISCOVERY_REPORT: JobReport<"discover"> = {
  name: "Discovery",
  title: subjectOf,
  notes: ({ notes }) => notes,
  summary: discoveryBlocks,
  whole: reportBlocks,
  mainFile: () => "The whole report",
};
