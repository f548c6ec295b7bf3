// What test/stored holds is never made anew: it stands for what users have on their disks.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** A workspace as commit 919179b left it, with a finished and a paused run of every kind. */
export const STORED = join(import.meta.dirname, "stored/format-1");

export const restore = (box) => cpSync(STORED, box.folder, { recursive: true });

export const STORED_RUNS = readdirSync(join(STORED, ".ideasmith/runs")).map((file) => {
  const lines = readFileSync(join(STORED, ".ideasmith/runs", file), "utf8").split(/(?<=\n)/);
  const records = lines.map((line) => JSON.parse(line));
  const [{ runId, request }] = records;
  return { runId, kind: request.kind, lines, records, end: records.at(-1) };
});

/** How many model calls of the records have an answer that can be used. */
export const answeredIn = (records) =>
  records.filter(({ type, role, outcome }) => type === "result" && role !== "research" && outcome.status === "ok")
    .length;
