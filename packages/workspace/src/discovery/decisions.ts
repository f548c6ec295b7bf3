import type { IdeaStatus } from "@ideasmith/protocol";
import { frontMatter, heading, labelled, paragraph, toMarkdown } from "@ideasmith/reports";
import { dayOf } from "@ideasmith/rubrics";
import { whileWriting } from "../output/store.ts";
import { rewriteStatus, writeIfMissing } from "../output/write.ts";
import { writeBacklog } from "./backlog.ts";
import { briefBody, briefPath, readTemplate, stemOfIdea, writeBrief } from "./brief.ts";
import { type KnownIdea, Ledger } from "./ledger.ts";
import { DISCOVERY_FOLDER } from "./places.ts";

const HANDOVERS = {
  feature: { type: "feature-request", next: "It is a request for the team's feature process." },
  product: { type: "product-handover", next: "It is ready for planning, as a new build." },
};

function handover(idea: KnownIdea, now: Date): string {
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

/** Records a person's decision, and brings every file that shows it up to date. Approving also hands the idea over. */
export async function decideOn(
  root: string,
  slug: string,
  status: IdeaStatus,
  note: string | undefined,
  now = new Date(),
): Promise<{ idea: KnownIdea; files: string[] }> {
  const template = await readTemplate(root);
  return whileWriting(root, () => decide(root, slug, { status, note }, template, now));
}

function decide(
  root: string,
  slug: string,
  { status, note }: Pick<KnownIdea, "status" | "note">,
  template: string | undefined,
  now: Date,
): { idea: KnownIdea; files: string[] } {
  const ledger = new Ledger(root);
  const idea = ledger.find(slug);
  const file = `${DISCOVERY_FOLDER}/approved/${stemOfIdea(idea)}.md`;
  const approved = status === "approved";
  const decided = { ...idea, status, note };
  // The files come first, so that a tool that sees the record can open them.
  const files = approved ? [file, writeBrief(root, decided, template)] : [];
  if (approved) writeIfMissing(root, file, () => handover(decided, now));
  for (const shown of [file, briefPath(idea)]) rewriteStatus(root, shown, status);
  if (idea.status !== status || note !== undefined)
    ledger.append({ type: "decision", slug: idea.slug, status, note, file: approved ? file : undefined }, now);
  writeBacklog(root, ledger);
  return { idea, files };
}

export async function briefOn(root: string, slug: string): Promise<{ idea: KnownIdea; files: string[] }> {
  const template = await readTemplate(root);
  return whileWriting(root, () => {
    const idea = new Ledger(root).find(slug);
    return { idea, files: [writeBrief(root, idea, template)] };
  });
}
