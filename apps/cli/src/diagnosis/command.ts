import { basename } from "node:path";
import type { BatchResult } from "@ideasmith/client";
import { badRequest, type Causes, RootCause } from "@ideasmith/protocol";
import { paragraph, scoreText, severityText, table } from "@ideasmith/reports";
import { counted, dimensionNamed } from "@ideasmith/rubrics";
import { entryJson, entryOutcome, launchBatch } from "../batch.ts";
import { type CommandResult, overall } from "../command-result.ts";
import type { Context } from "../context.ts";
import { type Fields, readOperands } from "../fields.ts";
import { withFounder } from "../founder.ts";
import { launch } from "../launch.ts";

export type CauseFlags<Kind extends "diagnose" | "run"> = Omit<Fields<Kind>, "cause"> & { cause?: string[] };

export function parseCauses(flags: string[] = []): Causes {
  const entries = flags.map((given) => {
    const [name = "", type = ""] = given.split("=");
    const cause = RootCause.safeParse(type.trim().toLowerCase().replace("_", "-")).data;
    if (dimensionNamed(name) && cause) return [dimensionNamed(name), cause];
    throw badRequest(`--cause ${given} is not understood.`, {
      hint: `Give DIMENSION=TYPE, such as demand=addressable. The types are ${RootCause.options.join(", ")}.`,
    });
  });
  return Object.fromEntries(entries);
}

type Row = Record<string, string>;

const GRAVITY = ["no weakness", "minor", "not enough evidence", "major", "fatal"];

/** The soundest idea first. */
function listFolders(context: Context, { entries }: BatchResult): CommandResult {
  const runs = entries.map((entry) => ({
    folder: entry.folder,
    ...(entryJson(context, entry) as Row),
  }));
  const reports = entries.map(({ result }) =>
    result?.status === "completed" && result.kind === "diagnose" ? result : undefined,
  );
  const rows = reports.map((report, n) => {
    const { folder = "", status = "", reason = "", message = reason }: Partial<Row> = runs[n] ?? {};
    if (!report) return { rank: GRAVITY.length, score: 0, cells: [basename(folder), status, "", message] };
    const weak = report.weak_dimensions.map(({ dimension, root_cause_type }) => `${dimension} (${root_cause_type})`);
    const cells = [basename(folder), severityText(report), scoreText(report), weak.join(", ")];
    return { rank: GRAVITY.indexOf(severityText(report)), score: report.shown_score ?? 0, cells };
  });
  const { exit, status, done } = overall(entries.map(entryOutcome));
  const reason = `${done} of ${counted(entries.length, "folder")} diagnosed`;
  const beside = reports
    .flatMap((report) => report?.files[0] ?? [])
    .filter((file) => basename(file) !== "weaknesses.json");
  const sorted = rows.sort((a, b) => a.rank - b.rank || b.score - a.score).map(({ cells }) => cells);
  return {
    exit,
    json: { runId: null, status, reason, runs },
    result: [
      table(["Idea", "Severity", "Score", "Weak"], sorted),
      paragraph(`${reason}. Each one's weaknesses.json says why.`),
      ...beside.map((file) =>
        paragraph(`A weaknesses.json that is not ours, or was edited, is left as it is. The new one is ${file}.`),
      ),
    ],
  };
}

export async function run(context: Context<CauseFlags<"diagnose"> & { all?: boolean }>): Promise<CommandResult> {
  const { all, cause, ...fields } = context.fields;
  const asked = { kind: "diagnose", ...fields, cause: parseCauses(cause) } as const;
  if (all) {
    const [operand] = context.operands;
    if (operand !== undefined) throw badRequest(`--all takes every folder, so "${operand}" has no place.`);
    return launchBatch(context, asked, {}, (result) => listFolders(context, result));
  }
  const client = await context.connect();
  const request = { ...asked, ...(await readOperands(context)) };
  const prepared = await withFounder(context, () => client.prepare(request));
  const isScored = prepared.preview?.request.dossier.scores;
  return launch(context, prepared, isScored ? ["--offline applies the rules alone, free of charge."] : []);
}
