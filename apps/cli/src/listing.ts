import { InputError } from "@ideasmith/protocol";
import type { RunClient } from "@ideasmith/runtime";
import { type Listed, type Listing, summaryOf } from "@ideasmith/workspace";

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

/** A completed run never changes, so a caller that lists again and again keeps those in `completed`. */
export async function listRuns(
  client: RunClient,
  limit: number,
  completed = new Map<string, Listed>(),
): Promise<Listing> {
  const ids = await client.list();
  const runs: Listed[] = [];
  for (const id of ids.slice(0, limit)) {
    const run = completed.get(id) ?? (await listed(client, id));
    if (run.status === "completed") completed.set(id, run);
    runs.push(run);
  }
  return { runs, total: ids.length };
}
