import { InputError } from "@ideasmith/protocol";
import { type Listed, type Listing, summaryOf } from "@ideasmith/reports";
import type { RunClient } from "@ideasmith/runtime";

/** After a cancellation, a swarm's calls in flight may still record what they cost. */
const SETTLING_MS = 15 * 60_000;

/** One damaged journal does not hide the others. */
async function listed(client: RunClient, runId: string, settled: Map<string, Listed>): Promise<Listed> {
  try {
    const state = await client.read(runId);
    const { finished } = state;
    const summary = summaryOf(state, !finished && (await client.isDriven(state)));
    if (finished && (finished.status === "completed" || Date.now() - Date.parse(finished.at) > SETTLING_MS))
      settled.set(runId, summary);
    return summary;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { runId, status: "unreadable", reason: error.message };
  }
}

/** A caller that lists again and again keeps the runs that can no longer change in `settled`. */
export async function listRuns(
  client: RunClient,
  limit: number,
  settled = new Map<string, Listed>(),
): Promise<Listing> {
  const ids = await client.list();
  const runs: Listed[] = [];
  for (const id of ids.slice(0, limit)) runs.push(settled.get(id) ?? (await listed(client, id, settled)));
  return { runs, total: ids.length };
}
