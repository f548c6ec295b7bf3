import { fold, InputError, type RunState } from "@ideasmith/protocol";
import {
  type Block,
  evalBlocks,
  heading,
  labelled,
  marginText,
  paragraph,
  quote,
  readProgress,
  resultsSoFar,
  spendText,
  summaryOf,
  toMarkdown,
} from "@ideasmith/reports";
import { evalReportOf, subjectOf } from "@ideasmith/rubrics";
import { presentationOf, whileWriting, writeIfMissing } from "@ideasmith/workspace";
import { reportEnding } from "../attend.ts";
import { type CommandResult, EXIT } from "../command-result.ts";
import type { Context } from "../context.ts";
import { isPath, readJournal, tellOfDamage } from "../journal-given.ts";
import { resumeCommand } from "../next-command.ts";
import { pauseEnding } from "../pauses.ts";
import { inSession } from "../session.ts";
import { readSettings } from "../settings.ts";

function soFar(state: RunState): Block[] {
  const request = state.requested?.request;
  if (request?.kind === "eval") {
    const { activity } = readProgress(state);
    const found = state.notes.size > 0 ? evalBlocks(evalReportOf(state, request)).slice(1) : [];
    return [quote(subjectOf(request)), ...(activity ? [labelled("It has come to", activity)] : []), ...found];
  }
  const rows = readProgress(state).matches.map(({ match, round, sides, verdict }) => [
    `${match} ${round}`,
    sides.map(({ name }) => name).join(" v "),
    verdict ? `${verdict.winner} wins, ${marginText(verdict)}` : "",
  ]);
  return [
    ...(state.requested ? [quote(subjectOf(state.requested.request))] : []),
    ...(rows.length > 0 ? [{ kind: "table" as const, head: ["Match", "Between", "Verdict"], rows }] : []),
    ...resultsSoFar(state),
  ];
}

async function endingOf(context: Context, state: RunState, driven: boolean): Promise<CommandResult> {
  const { id, finished, waiting } = state;
  if (context.flags.html) {
    return { exit: EXIT.done, json: null, result: (await import("@ideasmith/web")).fileToShare(state, driven) };
  }
  if (finished?.status === "completed") {
    const { withFiles, whole } = presentationOf(finished.result);
    const report = withFiles(context.cwd, finished.result);
    return {
      ...reportEnding(report),
      ...(context.flags.transcript && { result: toMarkdown(whole(report)) }),
    };
  }

  const summary = summaryOf(state, driven);
  const { status, reason, spend } = summary;
  const result = [heading(1, `Run ${id}: ${status}`), ...soFar(state), labelled("Spent", spendText(spend))];
  if (waiting && !finished) return { ...pauseEnding(context, state, waiting), exit: EXIT.done, result };
  return {
    exit: EXIT.done,
    json: { ...summary, reason: reason ?? status },
    result: reason ? [...result, labelled("Reason", reason)] : result,
    next: status === "interrupted" ? resumeCommand(context, id) : undefined,
  };
}

async function exportTo({ cwd }: Context, path: string, runId: string, journal: string): Promise<CommandResult> {
  if (!(await whileWriting(cwd, () => writeIfMissing(cwd, path, () => journal)))) {
    throw new InputError(`${path} already exists.`, { hint: "Name another file." });
  }
  const message = `Wrote ${path}. \`ideasmith show ${path}\` opens it anywhere.`;
  return { exit: EXIT.done, json: { runId, files: [path] }, result: [paragraph(message)] };
}

export async function show(context: Context): Promise<CommandResult> {
  const [wanted] = context.operands;
  const path = context.flags.export;
  if (wanted && isPath(wanted)) {
    if (path !== undefined) throw new InputError(`${wanted} is a file already, and --export takes a stored run.`);
    return { ...(await endingOf(context, fold("", readJournal(context, wanted)), false)), next: undefined };
  }
  return inSession(context, await readSettings(context), async ({ client }) => {
    const state = await client.read(wanted);
    tellOfDamage(context, state.damage);
    if (path !== undefined) return exportTo(context, path, state.id, await client.export(state.id));
    return endingOf(context, state, await client.isDriven(state));
  });
}
