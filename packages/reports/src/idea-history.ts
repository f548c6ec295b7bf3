import type { StoredIdea } from "@ideasmith/protocol";
import { type Block, list, quote, section, table } from "./blocks.ts";

export function ideaHistoryBlocks({ events, versions, discovered }: StoredIdea): Block[] {
  const rows = events.map(({ at, kind, runId = "", outcome }) => [at.slice(0, 10), kind, runId, outcome]);
  // A discovered idea's first text is its pitch, which is shown with its findings.
  const latest = versions.slice(discovered ? 1 : 0).slice(-1);
  return [
    ...section("Its latest text", latest.map(quote)),
    ...section("Its history", [table(["Date", "What", "Run", "Outcome"], rows)]),
    ...section("Its transcripts", [list(events.flatMap(({ files = [] }) => files.slice(0, 1)))]),
  ];
}
