import type { DiagnosisReport, Dimension, Finding, Passage, SourceInfo, ToolError } from "@ideasmith/protocol";
import {
  cutTo,
  type LookupBudget,
  marksOf,
  methodOf,
  pageOf,
  required,
  searchesFor,
  withoutQuotes,
} from "@ideasmith/rubrics";
import { type Effects, todayOf } from "../effects.ts";
import { readSearches, runQueries, withIds } from "./research-steps.ts";

export interface MarketResearch {
  effects: Effects;
  idea: string;
  /** What the idea was written from. No customer's words among them reach the planner of searches. */
  writtenFrom: Finding[];
  language: string | null;
  sources: SourceInfo[];
  budget: LookupBudget;
  /** What was searched for before, which a second pass should not repeat. */
  searched: string[];
  /** What was found before, whose pages it does not read again. */
  findings: DiagnosisReport["findings"];
}

export interface MarketEvidence {
  findings: DiagnosisReport["findings"];
  failures: ToolError[];
  searched: string[];
}

const ANGLES = {
  demand: ["community", "research"],
  competition: ["research", "companies", "launches"],
} as const;

const IDEA_SHOWN = 3_000;

/** Evidence on some dimensions of one idea. Searches are planned from the idea alone. */
export async function gather(
  researching: MarketResearch,
  id: string,
  dimensions: Dimension[],
): Promise<MarketEvidence> {
  const { effects, sources, budget, searched } = researching;
  if (sources.length === 0) return { findings: [], failures: [], searched: [] };
  const today = todayOf(researching);
  const customersWords = researching.writtenFrom
    .flatMap((finding) => finding.sources)
    .flatMap(({ kind, quote }) => (kind === "market" ? [] : quote));
  const subject = { idea: withoutQuotes(cutTo(researching.idea, IDEA_SHOWN), customersWords) };
  const { language, queries } = await effects.perform(`${id}-plan`, {
    kind: "search-plan",
    input: { subject, language: researching.language, today, topics: dimensions, tried: searched },
  });
  const anglesOf = (dimension: Dimension): Parameters<typeof searchesFor>[1] =>
    dimension === "demand" || dimension === "competition" ? ANGLES[dimension] : ["web"];
  const isKnown = (dimension: Dimension, passage: Passage): boolean =>
    researching.findings.some(
      (one) => one.dimension === dimension && marksOf(one.sources).some(({ page }) => page === pageOf(passage)),
    );
  const sourceQueries = budget.grant(
    dimensions.map((dimension, index) => searchesFor(sources, anglesOf(dimension), queries[index] ?? [], today)),
  );
  const each = await Promise.all(
    dimensions.map(async (dimension, index) => {
      const answers = await runQueries(effects, `${id}-${dimension}`, required(sourceQueries[index], "the queries"));
      const found = await readSearches(
        { effects, subject, language, today },
        `${id}-${dimension}-findings`,
        dimension,
        answers.map((answer) => ({
          ...answer,
          passages: answer.passages.filter((passage) => !isKnown(dimension, passage)),
        })),
      );
      return {
        findings: withIds(`${id}-${dimension}`, found).map((finding) => ({ ...finding, dimension })),
        ...methodOf(answers),
      };
    }),
  );
  return {
    findings: each.flatMap((one) => one.findings),
    failures: each.flatMap((one) => one.failures),
    searched: each.flatMap((one) => one.searches),
  };
}
