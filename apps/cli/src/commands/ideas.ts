import { IdeaStatus, InputError, Ordinal, Route } from "@ideasmith/protocol";
import { ideaBlocks, ideaTable, labelled, list, paragraph, routeText } from "@ideasmith/reports";
import { counted } from "@ideasmith/rubrics";
import { briefOn, decideOn, importIdeas, type KnownIdea, Ledger } from "@ideasmith/workspace";
import { type CommandResult, EXIT } from "../command-result.ts";
import type { Context } from "../context.ts";
import { checked, numeric } from "../settings.ts";

const DECISIONS: Record<string, IdeaStatus> = { approve: "approved", reject: "rejected", defer: "deferred" };

const WHAT_FOLLOWS: Partial<Record<IdeaStatus, string>> = {
  rejected: "It comes back only with a source that it lacks now.",
  deferred: "It is out of the backlog, and is scored again only when it gains a source.",
};

function listIdeas({ cwd, flags }: Context): CommandResult {
  const status = checked("--status", IdeaStatus, flags.status);
  const route = checked("--route", Route, flags.route);
  const limit = checked("--limit", numeric(Ordinal), flags.limit) ?? 50;
  const ledger = new Ledger(cwd);
  const all = ledger
    .ranked()
    .filter((idea) => idea.status === (status ?? idea.status) && idea.route === (route ?? idea.route));
  const shown = all.slice(0, limit);
  const table = ideaTable(shown, { head: "RunProgress", of: (idea) => `${idea.status}; ${routeText(idea)}` });
  return {
    exit: EXIT.done,
    json: { ideas: shown.map(({ support: _, ...idea }) => idea), total: all.length },
    result:
      all.length > 0
        ? table
        : [paragraph(status || route ? "No idea matches." : "No ideas yet. `ideasmith discover` finds some.")],
    notice: [
      ...ledger.damage,
      ...(all.length > limit ? [`The best ${limit} of ${all.length}. --limit shows more.`] : []),
    ].map(paragraph),
  };
}

function doneWith({ idea, files }: { idea: KnownIdea; files: string[] }, message: string): CommandResult {
  return {
    exit: EXIT.done,
    json: { slug: idea.slug, status: idea.status, files },
    result: [paragraph(message), ...(files.length > 0 ? [list(files)] : [])],
  };
}

export async function ideas(context: Context): Promise<CommandResult> {
  const { cwd, flags } = context;
  const [action = "list", operand] = context.operands;
  if (action === "list") return listIdeas(context);
  if (operand === undefined)
    throw new InputError(`ideas ${action} needs ${action === "import" ? "a file" : "an idea's slug"}.`, {
      hint: "`ideasmith ideas list` shows the ideas.",
    });

  const status = DECISIONS[action];
  if (status) {
    const decided = await decideOn(cwd, operand, status, flags.note);
    return doneWith(decided, `${decided.idea.title}: ${status}. ${WHAT_FOLLOWS[status] ?? "It is handed over in:"}`);
  }
  if (action === "brief") return doneWith(await briefOn(cwd, operand), "The brief is in:");
  if (action === "import") {
    const { ideas, known } = await importIdeas(context.gate, operand);
    return {
      exit: EXIT.done,
      json: { ideas, known },
      result: [
        paragraph(
          `Imported ${counted(ideas.length, "idea")}${known > 0 ? `, and passed over ${known} already known` : ""}.`,
        ),
      ],
    };
  }
  const idea = new Ledger(cwd).find(operand);
  return {
    exit: EXIT.done,
    json: idea,
    result: [
      ...ideaBlocks(idea, idea.support, 1),
      labelled("Status", [idea.status, idea.note].filter(Boolean).join(": ")),
    ],
  };
}
