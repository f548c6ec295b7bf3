import type { DiscoveredIdea, DiscoveryReport, DiscoveryRequest, RunState, ScoredIdea } from "@ideasmith/protocol";
import { type Block, ideaListBlocks, reportBlocks, researchBlocks, toMarkdown } from "@ideasmith/reports";
import { firstNumbered, freeSlug, kindOf, outputsOf, slugOf } from "@ideasmith/rubrics";
import { existing, type Filing } from "../history/filing.ts";
import { digestOf, type History } from "../history/history.ts";
import { writeIfMissing } from "../output/write.ts";
import { writeBacklog } from "./backlog.ts";
import { briefPath, readTemplate, writeBrief } from "./brief.ts";
import { DISCOVERY_FOLDER } from "./places.ts";
import { keepResearch } from "./research-cache.ts";

/** By path, the report first. */
function documentsOf(report: DiscoveryReport, suffix: string): Map<string, () => Block[]> {
  const path = (stem: string): string => `${DISCOVERY_FOLDER}/${stem}-${suffix}.md`;
  const documents = new Map([[path("discovery-report"), () => reportBlocks(report)]]);
  for (const product of new Set(report.research.map((one) => one.product))) {
    const [ideas, research] =
      product === null
        ? ["product-concepts", "product-research"]
        : [`feature-ideas-${slugOf(product)}`, `feature-research-${slugOf(product)}`];
    documents
      .set(path(ideas), () => ideaListBlocks(report, product))
      .set(path(research), () => researchBlocks(report, product));
  }
  return documents;
}

function freeSuffix(history: History, report: DiscoveryReport): string {
  const isTaken = (suffix: string): boolean =>
    history.discoveries.some((run) => run.suffix === suffix) ||
    existing(history, [...documentsOf(report, suffix).keys()]).length > 0;
  return firstNumbered(report.date, (suffix) => !isTaken(suffix));
}

/** A run that a later plan has taken further may have found other ideas, which need an entry of their own. */
const entryOf = (
  { discoveries }: History,
  { runId, ideas }: DiscoveryReport,
): History["discoveries"][number] | undefined =>
  discoveries.find((run) => run.runId === runId && ideas.every(({ title }, n) => run.ideas[n]?.title === title));

/**
 * A slug was free when the run began, and another run may have taken it since. So the history has the last word:
 * the report gets the slugs under which its ideas stand there, or will.
 */
function withStoredSlugs(history: History, report: DiscoveryReport): DiscoveryReport {
  const entered = entryOf(history, report);
  const taken = new Set([...history.ideas.keys(), ...report.ideas.map(({ slug }) => slug)]);
  const slugs = new Map(
    report.ideas.map(({ slug, title, before }, index) => [
      slug,
      history.withId(entered?.ideas[index]?.id)?.slug ??
        (before === null && history.ideas.has(slug) ? freeSlug(title, taken) : slug),
    ]),
  );
  const renamed = <Idea extends { slug: string }>(idea: Idea): Idea => ({
    ...idea,
    slug: slugs.get(idea.slug) ?? idea.slug,
  });
  return {
    ...report,
    ideas: report.ideas.map(renamed),
    backlog: report.backlog.map(renamed),
    duplicates: report.duplicates.map((one) => ({ ...one, sameAs: slugs.get(one.sameAs) ?? one.sameAs })),
  };
}

const storedIn = (history: History, ideas: ScoredIdea[]): DiscoveredIdea[] =>
  ideas.flatMap(({ slug }) => history.ideas.get(slug)?.discovered ?? []);

function enter(history: History, report: DiscoveryReport, request: DiscoveryRequest, state: RunState): string {
  const { runId } = report;
  const suffix = freeSuffix(history, report);
  const copies = outputsOf(state, "lookup").flatMap(({ output }) => output.copy ?? []);
  keepResearch(history.root, request, report, copies);
  const ideas = [...report.ideas, ...report.rescored].map((idea) => ({
    ...idea,
    id: history.ideas.get(idea.slug)?.id ?? digestOf(runId, idea.slug, idea.title),
  }));
  const findings = report.findings.filter(({ id }) => ideas.some((idea) => idea.findings.includes(id)));
  history.append({ type: "run", runId, kinds: [...new Set(request.scopes.map(kindOf))], suffix, ideas, findings });
  return suffix;
}

export const DISCOVERY_FILING: Filing<"discover"> = {
  async file(history, given, request, state) {
    const { root } = history;
    const report = withStoredSlugs(history, given);
    const documents = documentsOf(report, entryOf(history, report)?.suffix ?? enter(history, report, request, state));
    for (const [name, blocks] of documents) writeIfMissing(root, name, () => toMarkdown(blocks()));
    const template = await readTemplate(root);
    const routed = [...report.ideas, ...report.rescored].filter(({ route }) => route === "brief");
    const briefs = storedIn(history, routed).map((idea) => writeBrief(root, idea, template));
    return { ...report, files: [...documents.keys(), ...briefs, ...writeBacklog(history)] };
  },

  locate(history, given) {
    const suffix = entryOf(history, given)?.suffix;
    if (suffix === undefined) return { ...given, files: [] };
    const report = withStoredSlugs(history, given);
    const briefs = storedIn(history, [...report.ideas, ...report.rescored]).map(briefPath);
    return { ...report, files: existing(history, [...documentsOf(report, suffix).keys(), ...briefs]) };
  },

  isFiled(history, report) {
    const suffix = entryOf(history, report)?.suffix;
    const names = [...documentsOf(report, suffix ?? "").keys()];
    return suffix !== undefined && existing(history, names).length === names.length;
  },
};
