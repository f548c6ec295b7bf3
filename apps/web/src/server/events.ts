import { EventEmitter, on } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { StoredRuns } from "@ideasmith/client";
import { apply, emptyRun, type RunRecord } from "@ideasmith/protocol";
import type { SSEStreamingApi } from "hono/streaming";
import { toRefusal } from "./refusal.ts";

export type RunSource = Pick<StoredRuns, "records" | "liveness">;

const LIVENESS_MS = 1_500;

/**
 * Sends a run as `records`, `pulse`, and at last `end` or `problem`. The id of an event is the number of records
 * sent with it and before it, so a browser that reconnects says how many it has.
 */
export async function streamRun(
  stream: SSEStreamingApi,
  source: RunSource,
  id: string,
  alreadySent: number,
): Promise<void> {
  const over = new AbortController();
  const { signal } = over;
  stream.onAbort(() => over.abort());
  const send = (event: string, data: unknown, count?: number): Promise<void> =>
    stream.writeSSE({ event, data: JSON.stringify(data), id: count?.toString(), retry: 1_000 });

  const state = emptyRun(id);
  const records: RunRecord[] = [];
  const journal = new EventEmitter().on("error", () => {});
  const changes = on(journal, "record", { signal });

  async function sendRecords(): Promise<void> {
    let sent = alreadySent;
    for await (const _ of changes) {
      const fresh = records.slice(sent);
      const isLast = state.finished !== undefined;
      sent += fresh.length;
      if (fresh.length > 0) await send("records", fresh, sent);
      if (isLast) return send("end", null);
    }
  }

  async function sendLiveness(): Promise<void> {
    for (; ; await sleep(LIVENESS_MS, undefined, { signal })) {
      if (state.finished) continue;
      // A swarm that is out of reach says nothing of the run. Its records go on when it is back.
      const liveness = await source.liveness(state).catch(() => undefined);
      // A driver takes a moment to claim a run that was just started or resumed.
      const isFresh = Math.abs(Date.now() - Date.parse(records.at(-1)?.at ?? "")) < LIVENESS_MS;
      if (liveness && (liveness.driven || !isFresh)) await send("pulse", liveness);
    }
  }

  let stop = (): void => {};
  try {
    stop = await source.records(id, {
      onRecord(record) {
        records.push(record);
        apply(state, record);
        journal.emit("record");
      },
      onError: (error) => journal.emit("error", error),
    });
    await Promise.race([sendRecords(), sendLiveness()]);
  } catch (error) {
    if (!signal.aborted) await send("problem", toRefusal(error));
  } finally {
    over.abort();
    stop();
  }
}
