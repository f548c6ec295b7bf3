import { badRequest, type DiscoveredIdea, type Review } from "@ideasmith/protocol";
import { frontMatter, heading, labelled, paragraph, toMarkdown } from "@ideasmith/reports";
import { dayOf } from "@ideasmith/rubrics";
import type { History } from "../history/history.ts";
import { changeHistory } from "../jobs.ts";
import { rewriteStatus, writeIfMissing } from "../output/write.ts";
import { writeBacklog } from "./backlog.ts";
import { briefBody, briefPath, readTemplate, stemOfIdea, writeBrief } from "./brief.ts";
import { DISCOVERY_FOLDER } from "./places.ts";

const HANDOVERS = {
  feature: { type: "feature-request", next: "It is a request for the team's feature process." },
  product: { type: "product-handover", next: "It is ready for planning, as a new build." },
};

function handover(idea: DiscoveredIdea, now: Date): string {
  const { type, next } = HANDOVERS[idea.kind];
  const fields = {
    document_type: type,
    product_name: idea.product ?? idea.title,
    idea_title: idea.title,
    idea: idea.slug,
    status: idea.status,
    approved: dayOf(now),
    brief: briefPath(idea),
  };
  const note = idea.note ? [labelled("With the approval", idea.note)] : [];
  return (
    frontMatter(fields) +
    toMarkdown([
      heading(1, idea.title),
      paragraph(`This handover holds for as long as its status is "approved". ${next}`),
      ...note,
      ...briefBody(idea),
    ])
  );
}

export interface ReviewedIdea {
  idea: DiscoveredIdea;
  files: string[];
}

function findDiscovered(history: History, name: string): [id: string, idea: DiscoveredIdea] {
  const { id, slug, discovered } = history.find(name);
  if (discovered) return [id, discovered];
  throw badRequest(`${slug} came from no discovery, so it has no brief and no review.`);
}

/** Records a person's decision, and brings every file that shows it up to date. Approving also hands the idea over. */
export async function reviewIdea(root: string, slug: string, { status, note }: Review): Promise<ReviewedIdea> {
  const template = await readTemplate(root);
  return changeHistory(root, (history) => {
    const [ideaId, idea] = findDiscovered(history, slug);
    const file = `${DISCOVERY_FOLDER}/approved/${stemOfIdea(idea)}.md`;
    const approved = status === "approved";
    const decided = { ...idea, status, note };
    // The files come first, so that a tool that sees the record can open them.
    const files = approved ? [file, writeBrief(root, decided, template)] : [];
    if (approved) writeIfMissing(root, file, () => handover(decided, new Date()));
    for (const shown of [file, briefPath(idea)]) rewriteStatus(root, shown, status);
    if (idea.status !== status || note !== undefined)
      history.append({ type: "decision", ideaId, slug: idea.slug, status, note, file: approved ? file : undefined });
    writeBacklog(history);
    return { idea, files };
  });
}

export async function briefIdea(root: string, slug: string): Promise<ReviewedIdea> {
  const template = await readTemplate(root);
  return changeHistory(root, (history) => {
    const [, idea] = findDiscovered(history, slug);
    return { idea, files: [writeBrief(root, idea, template)] };
  });
}
