import type { Client } from "@ideasmith/client";
import { badRequest } from "@ideasmith/protocol";
import { costText, type ListedRun, paragraph, table } from "@ideasmith/reports";
import { counted } from "@ideasmith/rubrics";
import { type CommandResult, EXIT } from "../command-result.ts";
import type { Context } from "../context.ts";

function rowOf(run: ListedRun): string[] {
  if (run.status === "unreadable") return [run.runId, "", run.status, "", "", run.reason];
  const { runId, startedAt = "", status, reason, spend, name } = run;
  const started = startedAt.slice(0, 16).replace("T", " ");
  const cost = spend.usd === null ? "?" : costText(spend);
  return [runId, started, status === "waiting" ? `waiting: ${reason}` : status, String(spend.calls), cost, name];
}

async function prune(client: Client, days = 30): Promise<CommandResult> {
  const { removed, kept } = await client.runs.prune(days);
  const lines = [
    `Removed ${counted(removed.length, "run")} that finished more than ${counted(days, "day")} ago.`,
    ...kept.map((id) => `Kept ${id}, as its report is not here. \`ideasmith resume ${id}\` writes it.`),
  ];
  return { exit: EXIT.completed, json: { removed, kept }, result: lines.map(paragraph) };
}

type RunsFlags = { limit?: number; prune?: boolean; olderThan?: number };

export async function run({ connect, fields }: Context<RunsFlags>): Promise<CommandResult> {
  if (fields.prune) return prune(await connect(), fields.olderThan);
  if (fields.olderThan !== undefined) throw badRequest("--older-than goes with --prune.");
  const { runs, total } = await (await connect()).runs.list(fields.limit);
  const head = ["Run", "Started (UTC)", "Status", "Calls", "Cost", "Idea"];
  const result = [total > 0 ? table(head, runs.map(rowOf)) : paragraph("No runs yet.")];
  const notice = total > runs.length ? [paragraph(`The newest ${runs.length} of ${total}. --limit shows more.`)] : [];
  return { exit: EXIT.completed, json: { runs, total }, result, notice };
}
