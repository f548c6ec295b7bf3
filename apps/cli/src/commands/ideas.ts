import type { Client } from "@ideasmith/client";
import {
  badRequest,
  type DiscoveredIdea,
  IdeaStatus,
  Ordinal,
  parseField,
  type Review,
  Route,
  type StoredIdea,
} from "@ideasmith/protocol";
import {
  type Block,
  hasContent,
  heading,
  ideaBlocks,
  ideaHistoryBlocks,
  ideaTable,
  labelled,
  list,
  paragraph,
  routeText,
  table,
} from "@ideasmith/reports";
import { counted } from "@ideasmith/rubrics";
import { type CommandResult, EXIT } from "../command-result.ts";
import type { Context } from "../context.ts";

interface IdeaFlags {
  status?: string;
  route?: string;
  limit?: number;
  note?: string;
}

const DECISIONS: Record<string, Review["status"]> = { approve: "approved", reject: "rejected", defer: "deferred" };

const WHAT_FOLLOWS = {
  approved: "It is handed over in:",
  rejected: "It comes back only with a source that it lacks now.",
  deferred: "It is out of the backlog, and is scored again only when it gains a source.",
};

function listIdeas(client: Client, flags: IdeaFlags): CommandResult {
  const status = parseField("status", IdeaStatus, flags.status);
  const route = parseField("route", Route, flags.route);
  const limit = parseField("limit", Ordinal, flags.limit) ?? 50;
  const { ideas, damage } = client.ideas.list();
  const all = ideas
    .flatMap(({ id, discovered }) => (discovered ? { id, ...discovered } : []))
    .filter((idea) => idea.status === (status ?? idea.status) && idea.route === (route ?? idea.route));
  const rest = status || route ? [] : ideas.filter(({ discovered }) => !discovered);
  const [shown, others] = [all.slice(0, limit), rest.slice(0, limit)];
  const rows = others.map(({ slug, events }) => [slug, events.at(-1)?.kind ?? "", events.at(-1)?.outcome ?? ""]);
  const tables: Block[] = [
    ideaTable(shown, { head: "Standing", of: (idea) => `${idea.status}; ${routeText(idea)}` }),
    table(["Your own idea", "Last job", "Outcome"], rows),
  ];
  const hidden = all.length + rest.length - shown.length - others.length;
  const none =
    status || route
      ? "No idea matches."
      : "No ideas yet. Forge or diagnose one, or let `ideasmith discover` find some.";
  return {
    exit: EXIT.completed,
    json: { ideas: shown.map(({ support: _, ...idea }) => idea), total: all.length, others },
    result: tables.some(hasContent) ? tables : [paragraph(none)],
    notice: [...damage, ...(hidden > 0 ? [`There are ${hidden} more. --limit shows them.`] : [])].map(paragraph),
  };
}

function showIdea(idea: StoredIdea): CommandResult {
  const { discovered, ...stored } = idea;
  const about = discovered
    ? [
        ...ideaBlocks(discovered, discovered.support, 1),
        labelled("Status", [discovered.status, discovered.note].filter(Boolean).join(": ")),
      ]
    : [heading(1, idea.title)];
  const folder = idea.folder ? [labelled("Its folder", idea.folder)] : [];
  return {
    exit: EXIT.completed,
    json: { ...stored, ...discovered },
    result: [...about, ...folder, ...ideaHistoryBlocks(idea)],
  };
}

const doneWith = ({ idea, files }: { idea: DiscoveredIdea; files: string[] }, message: string): CommandResult => ({
  exit: EXIT.completed,
  json: { slug: idea.slug, status: idea.status, files },
  result: [paragraph(message), list(files)],
});

export async function run({ connect, operands, fields }: Context<IdeaFlags>): Promise<CommandResult> {
  const client = await connect();
  const [action = "list", operand] = operands;
  if (action === "list") return listIdeas(client, fields);
  if (operand === undefined)
    throw badRequest(`ideas ${action} needs ${action === "import" ? "a file" : "an idea's slug"}.`, {
      hint: "`ideasmith ideas list` shows the ideas.",
    });
  const status = DECISIONS[action];
  if (status) {
    const decided = await client.ideas.review(operand, { status, note: fields.note?.trim() || undefined });
    return doneWith(decided, `${decided.idea.title}: ${status}. ${WHAT_FOLLOWS[status]}`);
  }
  if (action === "brief") return doneWith(await client.ideas.brief(operand), "The brief is in:");
  if (action === "show") return showIdea(client.ideas.find(operand));
  const { ideas, known } = await client.ideas.import(operand);
  const passedOver = known > 0 ? `, and passed over ${known} already known` : "";
  return {
    exit: EXIT.completed,
    json: { ideas, known },
    result: [paragraph(`Imported ${counted(ideas.length, "idea")}${passedOver}.`)],
  };
}
