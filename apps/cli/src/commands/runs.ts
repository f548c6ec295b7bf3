import { InputError, Ordinal } from "@ideasmith/protocol";
import { counted, DAY_MS } from "@ideasmith/rubrics";
import type { RunClient } from "@ideasmith/runtime";
import { type Block, dollars, paragraph } from "@ideasmith/workspace";
import { z } from "zod";
import type { Context } from "../context.ts";
import { type Ending, EXIT } from "../ending.ts";
import { inSession } from "../session.ts";
import { checked, numeric, readSettings } from "../settings.ts";
import { type Summary, summaryOf } from "../summary.ts";

type Listed = Summary | { runId: string; status: "unreadable"; reason: string };

/** One damaged journal does not hide the others. */
async function listed(client: RunClient, runId: string): Promise<Listed> {
  try {
    const state = await client.read(runId);
    return summaryOf(state, !state.finished && (await client.isDriven(state)));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { runId, status: "unreadable", reason: error.message };
  }
}

function rowOf(run: Listed): string[] {
  if (run.status === "unreadable") return [run.runId, "", run.status, "", "", run.reason];
  const { runId, startedAt = "", status, reason, spend, name } = run;
  const started = startedAt.slice(0, 16).replace("T", " ");
  const cost = spend.usd === null ? "?" : dollars(spend.usd);
  return [runId, started, status === "waiting" ? `waiting: ${reason}` : status, String(spend.calls), cost, name];
}

async function prune(context: Context): Promise<Ending> {
  const days = checked("--older-than", numeric(z.number().max(100_000)), context.flags.olderThan) ?? 30;
  const cutoff = new Date(Date.now() - days * DAY_MS);
  const removed = await inSession(context, await readSettings(context), ({ client }) => client.prune(cutoff));
  const message = `Removed ${counted(removed.length, "run")} that finished more than ${counted(days, "day")} ago.`;
  return { exit: EXIT.done, json: { removed }, result: [paragraph(message)] };
}

export async function runs(context: Context): Promise<Ending> {
  if (context.flags.prune) return prune(context);
  if (context.flags.olderThan !== undefined) throw new InputError("--older-than goes with --prune.");
  const limit = checked("--limit", numeric(Ordinal), context.flags.limit) ?? 50;
  return inSession(context, await readSettings(context), async ({ client }) => {
    const ids = await client.list();
    const shown: Listed[] = [];
    for (const id of ids.slice(0, limit)) shown.push(await listed(client, id));

    const head = ["Run", "Started (UTC)", "Status", "Calls", "Cost", "Idea"];
    const table: Block = ids.length > 0 ? { kind: "table", head, rows: shown.map(rowOf) } : paragraph("No runs yet.");
    const notice = ids.length > limit ? [paragraph(`The newest ${limit} of ${ids.length}. --limit shows more.`)] : [];
    return { exit: EXIT.done, json: { runs: shown, total: ids.length }, result: [table], notice };
  });
}
