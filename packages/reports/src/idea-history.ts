import type { StoredIdea } from "@ideasmith/protocol";
import { type Block, section, table } from "./blocks.ts";

export function ideaHistoryBlocks({ events }: StoredIdea): Block[] {
  const rows = events.map(({ at, kind, runId = "", outcome }) => [at.slice(0, 10), kind, runId, outcome]);
  return section("Its history", [table(["Date", "What", "Run", "Outcome"], rows)]);
}
