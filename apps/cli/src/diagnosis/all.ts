import { basename } from "node:path";
import { DiagnosisReport, InputError } from "@ideasmith/protocol";
import { paragraph, scoreText, severityText } from "@ideasmith/reports";
import { counted } from "@ideasmith/rubrics";
import { ideaFolders, type PrivacyGate, readFolder, type Subject } from "@ideasmith/workspace";
import { z } from "zod";
import { type CommandResult, endingOfError, overall } from "../command-result.ts";

export interface Shelved {
  folder: string;
  subject: Subject;
  /** What was read for it, which goes to a model only if it needs a call. */
  gate: PrivacyGate;
}

/** What became of one folder. */
export interface Outcome {
  folder: string;
  ending: CommandResult;
}

/** A folder that cannot be read is set aside, and the others go on. */
export async function readShelf(shared: PrivacyGate): Promise<{ read: Shelved[]; unread: Outcome[] }> {
  const folders = ideaFolders(shared.root);
  if (folders.length === 0)
    throw new InputError("There is no idea's folder under memory/ideas or ideas.", {
      hint: 'Make one with: ideasmith diagnose "your idea"',
    });
  const shelf = { read: [] as Shelved[], unread: [] as Outcome[] };
  for (const folder of folders) {
    const gate = shared.another();
    await readFolder(gate, folder).then(
      (subject) => shelf.read.push({ folder, subject, gate }),
      (error: unknown) => shelf.unread.push({ folder, ending: endingOfError(error) }),
    );
  }
  return shelf;
}

const Stopped = z.object({ status: z.string(), reason: z.string(), message: z.string().optional() });
const GRAVITY = ["no weakness", "minor", "not enough evidence", "major", "fatal"];

/** The soundest idea first. */
export function allEnding(outcomes: Outcome[]): CommandResult {
  const rows = outcomes.map(({ folder, ending }) => {
    const report = DiagnosisReport.safeParse(ending.json).data;
    if (!report) {
      const { status, reason, message = reason } = Stopped.parse(ending.json);
      return { rank: GRAVITY.length, score: 0, cells: [basename(folder), status, "", message] };
    }
    const weak = report.weak_dimensions
      .map(({ dimension, root_cause_type }) => `${dimension} (${root_cause_type})`)
      .join(", ");
    const severity = severityText(report);
    return {
      rank: GRAVITY.indexOf(severity),
      score: report.shown_score ?? 0,
      cells: [basename(folder), severity, scoreText(report), weak],
    };
  });
  const { exit, status, done } = overall(outcomes.map(({ ending }) => ending));
  const reason = `${done} of ${counted(outcomes.length, "folder")} diagnosed`;
  return {
    exit,
    json: {
      runId: null,
      status,
      reason,
      runs: outcomes.map(({ folder, ending }) => ({ folder, ...(ending.json as object) })),
    },
    result: [
      {
        kind: "table",
        head: ["Idea", "Severity", "Score", "Weak"],
        rows: rows.sort((a, b) => a.rank - b.rank || b.score - a.score).map(({ cells }) => cells),
      },
      paragraph(`${reason}. Each one's weaknesses.json says why.`),
      ...outcomes.flatMap(({ ending: { transcript } }) =>
        transcript && basename(transcript) !== "weaknesses.json"
          ? [
              paragraph(
                `A weaknesses.json that is not ours, or was edited, is left as it is. The new one is ${transcript}.`,
              ),
            ]
          : [],
      ),
    ],
  };
}
