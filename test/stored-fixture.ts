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

/** The tries among the records that have a usable result. */
export const answeredIn = (records) =>
  records.filter(
    (queued) =>
      queued.type === "queued" &&
      records.some((one) => one.outcome?.status === "ok" && one.task === queued.task && one.try === queued.try),
  );

/** The fake model's replies when the runs were made, as far as they decide which steps follow. */
export function storedScript({ kind, prompt, usual }) {
  if (kind === "intake" && prompt.includes("Something with AI"))
    return { reply: { status: "vague", questions: ["Who is it for?"] } };
  if (kind === "findings" && prompt.includes("founder's idea") && prompt.includes("[4]"))
    return { reply: { findings: [{ ...usual.findings[0], sentences: [1, 4] }] } };
  if (kind !== "dimension-score") return undefined;
  return {
    reply: { score: prompt.includes("monetization: What") ? 30 : prompt.includes("retention: How") ? null : 70 },
  };
}
