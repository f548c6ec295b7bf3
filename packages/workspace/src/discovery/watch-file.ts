import { existsSync } from "node:fs";
import { join } from "node:path";
import { FORMATS, parseStored, Trigger } from "@ideasmith/protocol";
import { z } from "zod";
import { jsonIn, readFile } from "../input/read-text.ts";
import { asJson, replaceFile } from "../output/write.ts";
import { WATCH_FILE } from "./places.ts";

const WatchEvent = Trigger.extend({ id: z.string(), reason: z.string() });
export type WatchEvent = z.infer<typeof WatchEvent>;

const WatchState = z.object({
  format: z.literal(FORMATS.watch),
  /** For each feed, the entries that it has shown. */
  seen: z.record(z.string(), z.array(z.string())),
  /** The id of every event that has fired. */
  fired: z.array(z.string()),
  /** Events that have fired, and have no run yet. */
  pending: z.array(WatchEvent),
  /** Until a run is over, `calls` and `usd` are its cap. Then they are what it spent. */
  runs: z.array(
    z.object({
      runId: z.string(),
      at: z.iso.datetime(),
      cause: WatchEvent,
      calls: z.int(),
      usd: z.number(),
      over: z.boolean(),
      /** It paused, and a later look may take it further. */
      paused: z.boolean().optional(),
    }),
  ),
  /** When this workspace was first watched. Triggers from before then were not meant for it. */
  since: z.iso.datetime().optional(),
});
export type WatchState = z.infer<typeof WatchState>;

export async function readWatchState(root: string): Promise<WatchState> {
  if (!existsSync(join(root, WATCH_FILE))) return { format: FORMATS.watch, seen: {}, fired: [], pending: [], runs: [] };
  return parseStored("watch", WatchState, jsonIn(await readFile(root, WATCH_FILE), WATCH_FILE), WATCH_FILE);
}

export const writeWatchState = (root: string, state: WatchState): void => replaceFile(root, WATCH_FILE, asJson(state));
