import { existsSync } from "node:fs";
import { join } from "node:path";
import { type DiscoveryReport, type DiscoveryRequest, outputsOf, type RunState } from "@ideasmith/protocol";
import { type Block, ideaListBlocks, reportBlocks, researchBlocks, toMarkdown } from "@ideasmith/reports";
import { firstNumbered, freeSlug, kindOf, slugOf } from "@ideasmith/rubrics";
import { writeIfMissing } from "../output/write.ts";
import { writeBacklog } from "./backlog.ts";
import { briefPath, readTemplate, writeBrief } from "./brief.ts";
import { Ledger } from "./ledger.ts";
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

function freeSuffix(root: string, report: DiscoveryReport, { runs }: Ledger): string {
  const isTaken = (suffix: string): boolean =>
    runs.some((run) => run.suffix === suffix) ||
    [...documentsOf(report, suffix).keys()].some((name) => existsSync(join(root, name)));
  return firstNumbered(report.date, (suffix) => !isTaken(suffix));
}

/**
 * A slug was free when the run began, and another run may have taken it since. So the ledger has the last word:
 * the report gets the slugs under which its ideas stand there, or will.
 */
function withLedgerSlugs(report: DiscoveryReport, ledger: Ledger): DiscoveryReport {
  const entered = ledger.runs.find(({ runId }) => runId === report.runId);
  const taken = new Set([...ledger.ideas.keys(), ...report.ideas.map(({ slug }) => slug)]);
  const slugs = new Map(
    report.ideas.map(({ slug, title, before }, index) => [
      slug,
      entered?.ideas[index]?.slug ?? (before === null && ledger.ideas.has(slug) ? freeSlug(title, taken) : slug),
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

/** The report, with the files that it has under `root`. */
export function withDiscoveryFiles(root: string, given: DiscoveryReport): DiscoveryReport {
  const ledger = new Ledger(root);
  const suffix = ledger.runs.find(({ runId }) => runId === given.runId)?.suffix;
  if (suffix === undefined) return { ...given, files: [] };
  const report = withLedgerSlugs(given, ledger);
  const briefs = [...report.ideas, ...report.rescored]
    .flatMap(({ slug }) => ledger.ideas.get(slug) ?? [])
    .map(briefPath);
  return {
    ...report,
    files: [...documentsOf(report, suffix).keys(), ...briefs].filter((name) => existsSync(join(root, name))),
  };
}

export function isDiscoveryFiled(root: string, report: DiscoveryReport): boolean {
  const suffix = new Ledger(root).runs.find(({ runId }) => runId === report.runId)?.suffix;
  return suffix !== undefined && [...documentsOf(report, suffix).keys()].every((name) => existsSync(join(root, name)));
}

/** Enters the run in the ledger, once, and writes whichever of its files are missing. */
export async function fileDiscovery(
  root: string,
  given: DiscoveryReport,
  request: DiscoveryRequest,
  state: RunState,
): Promise<DiscoveryReport> {
  const ledger = new Ledger(root);
  const report = withLedgerSlugs(given, ledger);
  const ideas = [...report.ideas, ...report.rescored];
  let suffix = ledger.runs.find(({ runId }) => runId === report.runId)?.suffix;
  if (suffix === undefined) {
    suffix = freeSuffix(root, report, ledger);
    keepResearch(
      root,
      request,
      report,
      outputsOf(state, "lookup").flatMap(({ output }) => output.copy ?? []),
    );
    const kinds = [...new Set(request.scopes.map(kindOf))];
    const findings = report.findings.filter(({ id }) => ideas.some((idea) => idea.findings.includes(id)));
    ledger.append({ type: "run", runId: report.runId, kinds, suffix, ideas, findings });
  }

  const documents = documentsOf(report, suffix);
  for (const [name, blocks] of documents) writeIfMissing(root, name, () => toMarkdown(blocks()));
  const template = await readTemplate(root);
  const briefs = ideas
    .filter(({ route }) => route === "brief")
    .map(({ slug }) => writeBrief(root, ledger.find(slug), template));
  return { ...report, files: [...documents.keys(), ...briefs, ...writeBacklog(root, ledger)] };
}
