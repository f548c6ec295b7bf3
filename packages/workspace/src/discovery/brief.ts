import { existsSync } from "node:fs";
import { join } from "node:path";
import { type DiscoveredIdea, type IdeaKind, NO_LIVE_RESEARCH } from "@ideasmith/protocol";
import {
  type Block,
  frontMatter,
  heading,
  impactItems,
  kindText,
  list,
  newsBlocks,
  paragraph,
  rankText,
  scoreBlocks,
  supportBlocks,
  toMarkdown,
  warning,
} from "@ideasmith/reports";
import { slugOf } from "@ideasmith/rubrics";
import { readFile } from "../input/read-text.ts";
import { rewriteStatus, writeIfMissing } from "../output/write.ts";
import { BRIEF_TEMPLATE, DISCOVERY_FOLDER } from "./places.ts";

export const stemOfIdea = ({ product, slug }: DiscoveredIdea): string =>
  product === null ? `product-${slug}` : `feature-${slugOf(product)}-${slug}`;

export const briefPath = (idea: DiscoveredIdea): string => `${DISCOVERY_FOLDER}/briefs/${stemOfIdea(idea)}.md`;

export const restsOnMemory = ({ support }: DiscoveredIdea): boolean =>
  support.length > 0 && support.every(({ note }) => note);

/** A template's section for the other kind of idea: by its label, or as the twin of the section that this kind has. */
function isForOtherKind(line: string, kind: IdeaKind, lines: string[]): boolean {
  const other = kind === "feature" ? "product" : "feature";
  if (new RegExp(`${other} ideas|(for|only) (new )?${other}s|${other}s? only|\\((new )?${other}s?\\)`, "i").test(line))
    return true;
  const ofKind = (one: string): IdeaKind | undefined =>
    /audience|differen/i.test(one) ? "product" : /impact/i.test(one) ? "feature" : undefined;
  return ofKind(line) === other && lines.some((one) => ofKind(one) === kind);
}

interface Section {
  title: string;
  /** Finds the section's place among a template's headings. */
  heading: RegExp;
  blocks: Block[];
}

/** By the name under which a template may ask for each. Every word comes from the run, so a brief costs no call. */
function sectionsOf(idea: DiscoveredIdea): Record<string, Section> {
  const text = (words: string): Block[] => [paragraph(words || "Not stated.")];
  const opportunity = [
    ...(restsOnMemory(idea) ? [warning(NO_LIVE_RESEARCH)] : []),
    ...text(`${idea.reasons.value} It is a ${kindText(idea)}, at ${rankText(idea)}.`),
    ...newsBlocks(idea),
  ];
  const impact =
    idea.kind === "feature"
      ? { title: "Impact on the product", heading: /^(?!.*product ideas).*impact/i }
      : { title: "Audience and differentiation", heading: /audience|market|differen|^(?!.*feature ideas).*impact/i };
  return {
    opportunity: { title: "Opportunity", heading: /opportunit/i, blocks: opportunity },
    problem: { title: "Problem", heading: /problem/i, blocks: text(idea.problem) },
    proposed_direction: {
      title: "Proposed direction",
      heading: /direction|solution|propos/i,
      blocks: text(idea.solution),
    },
    impact: { ...impact, blocks: [impactItems(idea)] },
    scores: { title: "Scores", heading: /score/i, blocks: scoreBlocks(idea, idea.support) },
    supporting_research: {
      title: "Supporting research",
      heading: /research|evidence/i,
      blocks: supportBlocks(idea.support),
    },
    open_questions: {
      title: "Open questions",
      heading: /question/i,
      blocks: idea.openQuestions.length > 0 ? [list(idea.openQuestions)] : text(""),
    },
    next_step: { title: "Next step", heading: /next step/i, blocks: text(idea.nextStep) },
  };
}

function fieldsOf(idea: DiscoveredIdea): Record<string, string | number | null> {
  return {
    document_type: "idea-brief",
    idea_type: idea.kind,
    product_name: idea.product ?? idea.title,
    idea_title: idea.title,
    source: idea.segment ?? "import",
    composite_score: idea.composite,
    status: idea.status,
    created: idea.created,
    discovery_run: idea.discoveryRun,
  };
}

/** `{{name}}` takes a field or a section. In a template with none of those, each section goes under the heading that names it. */
function inTemplate(template: string, idea: DiscoveredIdea): string {
  const sections = sectionsOf(idea);
  const layout = template.replace(/^---\n[\s\S]*?\n---\n+/, "");
  const values: Record<string, Block[]> = {
    ...Object.fromEntries(Object.entries(fieldsOf(idea)).map(([name, value]) => [name, [paragraph(String(value))]])),
    ...Object.fromEntries(Object.entries(sections).map(([name, { blocks }]) => [name, blocks])),
  };
  const filled = (text: string): string =>
    text.replace(/\{\{\s*(\w+)\s*\}\}/g, (whole, name: string) =>
      Object.hasOwn(values, name.toLowerCase()) ? toMarkdown(values[name.toLowerCase()] ?? []).trimEnd() : whole,
    );
  const all = layout.split(/^(?=##? )/m);
  const headingOf = (part: string): string => /^## .*/.exec(part)?.[0] ?? "";
  const kept = all.filter((part) => !isForOtherKind(headingOf(part), idea.kind, all.map(headingOf)));
  if (Object.keys(sections).some((name) => new RegExp(`\\{\\{\\s*${name}\\s*\\}\\}`, "i").test(layout)))
    return filled(kept.join(""));

  const unplaced = new Set(Object.values(sections));
  const parts = kept.map((part) => {
    const [line = ""] = part.split("\n");
    if (line.startsWith("# ")) return filled(part.replace(/^(# .*)\[.*\]/, "$1{{idea_title}}"));
    const section = [...unplaced].find((one) => line.startsWith("## ") && one.heading.test(line));
    return section && unplaced.delete(section) ? `${line}\n\n${toMarkdown(section.blocks)}\n` : filled(part);
  });
  return parts.join("");
}

export function briefBody(idea: DiscoveredIdea): Block[] {
  return Object.values(sectionsOf(idea)).flatMap(({ title, blocks }) => [heading(2, title), ...blocks]);
}

export async function readTemplate(root: string): Promise<string | undefined> {
  return existsSync(join(root, BRIEF_TEMPLATE)) ? readFile(root, BRIEF_TEMPLATE, 1) : undefined;
}

/** A brief that exists may hold a person's edits, so only its status is brought up to date. */
export function writeBrief(root: string, idea: DiscoveredIdea, template: string | undefined): string {
  const path = briefPath(idea);
  const body = (): string =>
    template ? inTemplate(template, idea) : toMarkdown([heading(1, idea.title), ...briefBody(idea)]);
  if (!writeIfMissing(root, path, () => frontMatter(fieldsOf(idea)) + body())) rewriteStatus(root, path, idea.status);
  return path;
}
