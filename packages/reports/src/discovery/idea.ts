import type { Finding, IdeaScores, ScoredIdea } from "@ideasmith/protocol";
import { counted, evidenceIn, IDEA_WEIGHTS, marksOf } from "@ideasmith/rubrics";
import { type Block, heading, type Item, labelled, labelledList, list, paragraph, table, warning } from "../blocks.ts";
import { citationItem, findingBlocks } from "../findings.ts";

const SIZES = {
  feature: { small: "1 to 3 stories", medium: "4 to 8 stories", large: "9 or more stories" },
  product: { small: "1 or 2 sprints", medium: "3 to 5 sprints", large: "6 or more sprints" },
};

const SCORE_NAMES: Record<keyof IdeaScores, string> = {
  value: "Value",
  feasibility: "Feasibility",
  alignment: "Alignment",
  novelty: "Novelty",
  timeCriticality: "Time criticality",
  effort: "Effort (1 is cheap)",
  evidenceStrength: "Evidence strength",
};

/** Cut, not rounded, so that 0.6995 never reads as the 0.7 that it missed. */
export const shareText = (share: number): string =>
  (Math.floor(share * 1000 + 1e-6) / 1000).toFixed(3).replace(/0$/, "");

export const routeText = ({ route, urgent, eligible }: ScoredIdea): string =>
  [route, ...(urgent ? ["URGENT"] : []), ...(eligible ? ["eligible for a brief"] : [])].join(", ");

export const kindText = ({ product }: ScoredIdea): string =>
  product === null ? "new product" : `feature for ${product}`;

export const rankText = (idea: ScoredIdea): string =>
  `composite ${shareText(idea.composite)}, evidence ${shareText(idea.scores.evidenceStrength)}: ${routeText(idea)}`;

const filled = (items: Item[]): Block => list(items.filter(({ text }) => text));

export function impactItems({ kind, audience, difference, components, feasibility, size }: ScoredIdea): Block {
  const isFeature = kind === "feature";
  return labelledList({
    For: audience,
    [isFeature ? "What changes" : "Against the alternatives"]: difference,
    Components: components.join(", "),
    ...Object.fromEntries(Object.entries(feasibility ?? {}).map(([part, text]) => [`Feasibility, ${part}`, text])),
    [isFeature ? "Scope" : "Scope of a first version"]: size ? `${size} (${SIZES[kind][size]})` : "",
  });
}

export function scoreBlocks(idea: ScoredIdea, support: readonly Finding[]): Block[] {
  const { market, signals } = evidenceIn(marksOf(support.flatMap(({ sources }) => sources)));
  const reasons = {
    ...idea.reasons,
    evidenceStrength: `Computed from ${counted(market, "independent source")} in the market and ${counted(signals, "customer signal")}.`,
  };
  const rows = (Object.keys(SCORE_NAMES) as (keyof IdeaScores)[]).map((name) => [
    SCORE_NAMES[name],
    shareText(idea.scores[name]),
    `${IDEA_WEIGHTS[name]}%`,
    reasons[name],
  ]);
  const total = ["Composite", shareText(idea.composite), "", idea.routeReason];
  const lacks = idea.lacks ? [paragraph(idea.lacks)] : [];
  return [table(["Dimension", "Score", "Weight", "Why"], [...rows, total]), ...lacks];
}

/** Why it is urgent, why it is back, and what speaks against it. */
export function newsBlocks({ urgentBecause, before, newSources, against }: ScoredIdea): Block[] {
  const back =
    before?.status === "rejected"
      ? "You rejected this before. It is back because of sources that it lacked then:"
      : "New since it was last scored:";
  return [
    ...(urgentBecause ? [warning(`Urgent. ${urgentBecause.claim}`), list([citationItem(urgentBecause)])] : []),
    ...(newSources.length > 0 ? [paragraph(back), list(newSources.slice(0, 5).map(citationItem))] : []),
    ...against.flatMap((source) => [labelled("Against it", source.claim), list([citationItem(source)])]),
  ];
}

export const supportBlocks = (support: readonly Finding[], most?: number): Block[] =>
  support.length > 0
    ? support.flatMap((finding) => findingBlocks(finding, most))
    : [paragraph("None: the idea was imported.")];

export function ideaBlocks(idea: ScoredIdea, support: readonly Finding[], level: 1 | 2): Block[] {
  const below = level === 1 ? 2 : 3;
  return [
    heading(level, idea.title),
    paragraph(
      `${idea.slug}: a ${kindText(idea)}${idea.segment ? `, from the ${idea.segment} research` : ""}. It stands at ${rankText(idea)}.`,
    ),
    ...newsBlocks(idea),
    filled([
      { label: "Problem", text: idea.problem },
      { label: idea.kind === "feature" ? "Solution" : "In one line", text: idea.solution },
      ...idea.openQuestions.map((text) => ({ label: "Open question", text })),
      { label: "Next step", text: idea.nextStep },
    ]),
    impactItems(idea),
    ...scoreBlocks(idea, support),
    heading(below, "What it rests on"),
    ...supportBlocks(support),
  ];
}
