import type { Finding, ForgeReport } from "@ideasmith/protocol";
import { type Block, list } from "../blocks.ts";
import { citationItem } from "../findings.ts";

export const citedBy = ({ evidence }: Pick<ForgeReport, "evidence">, cites: number[] = []): Finding[] =>
  [...new Set(cites)].flatMap((n) => evidence?.findings[n - 1] ?? []);

/** Under a claim that points to findings, the words that each rests on. */
export function sourceList(report: Pick<ForgeReport, "evidence">, cites: number[] | undefined): Block {
  const items = citedBy(report, cites).flatMap(({ sources }) =>
    sources.slice(0, 1).map((source) => ({ ...citationItem(source), label: "Source" })),
  );
  return list(items);
}

const FATES = { answered: "Answered", partly: "Partly answered", open: "Still open", unknown: "Still not known" };

export function concernList({ result, gauntlet }: ForgeReport): Block {
  const weaknesses = result.weaknesses ?? gauntlet?.weaknesses ?? [];
  return list(weaknesses.map(({ name, fate, grounds }) => ({ label: name, text: `${FATES[fate]}. ${grounds}` })));
}
