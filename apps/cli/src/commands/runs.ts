import { InputError, Ordinal } from "@ideasmith/protocol";
import { type Block, costText, type Listed, paragraph } from "@ideasmith/reports";
import { counted, DAY_MS } from "@ideasmith/rubrics";
import { isUnfiled } from "@ideasmith/workspace";
import { z } from "zod";
import { type CommandResult, EXIT } from "../command-result.ts";
import type { Context } from "../context.ts";
import { listRuns } from "../listing.ts";
import { inSession } from "../session.ts";
import { checked, numeric, readSettings } from "../settings.ts";

function rowOf(run: Listed): string[] {
  if (run.status === "unreadable") return [run.runId, "", run.status, "", "", run.reason];
  const { runId, startedAt = "", status, reason, spend, name } = run;
  const started = startedAt.slice(0, 16).replace("T", " ");
  const cost = spend.usd === null ? "?" : costText(spend);
  return [runId, started, status === "waiting" ? `waiting: ${reason}` : status, String(spend.calls), cost, name];
}

async function prune(context: Context): Promise<CommandResult> {
  const days = checked("--older-than", numeric(z.number().max(100_000)), context.flags.olderThan) ?? 30;
  const cutoff = new Date(Date.now() - days * DAY_MS);
  const { removed, kept } = await inSession(context, await readSettings(context), ({ client }) =>
    client.prune(cutoff, (state) => isUnfiled(context.cwd, state)),
  );
  const lines = [
    `Removed ${counted(removed.length, "run")} that finished more than ${counted(days, "day")} ago.`,
    ...kept.map((id) => `Kept ${id}, as its report is not here. \`ideasmith resume ${id}\` writes it.`),
  ];
  return { exit: EXIT.done, json: { removed, kept }, result: lines.map(paragraph) };
}

export async function runs(context: Context): Promise<CommandResult> {
  if (context.flags.prune) return prune(context);
  if (context.flags.olderThan !== undefined) throw new InputError("--older-than goes with --prune.");
  const limit = checked("--limit", numeric(Ordinal), context.flags.limit) ?? 50;
  return inSession(context, await readSettings(context), async ({ client }) => {
    const { runs: shown, total } = await listRuns(client, limit);
    const head = ["Run", "Started (UTC)", "Status", "Calls", "Cost", "Idea"];
    const table: Block = total > 0 ? { kind: "table", head, rows: shown.map(rowOf) } : paragraph("No runs yet.");
    const notice = total > limit ? [paragraph(`The newest ${limit} of ${total}. --limit shows more.`)] : [];
    return { exit: EXIT.done, json: { runs: shown, total }, result: [table], notice };
  });
}
