import type { StoredRun } from "@ideasmith/client";
import { badRequest, type RunState } from "@ideasmith/protocol";
import {
  type Block,
  heading,
  labelled,
  marginText,
  outdatedMemo,
  paragraph,
  quote,
  readProgress,
  reportFor,
  resultsSoFar,
  spendText,
  table,
  toMarkdown,
} from "@ideasmith/reports";
import { subjectOf } from "@ideasmith/rubrics";
import { type CommandResult, EXIT } from "../command-result.ts";
import type { Context } from "../context.ts";
import { pauseResult, resumeCommand } from "../pauses.ts";
import { isPath, runResult, tellOfDamage } from "../run-result.ts";

type ShowContext = Context<{ html?: boolean; transcript?: boolean; export?: string }>;

function soFar(state: RunState): Block[] {
  const { matches, activity } = readProgress(state);
  const rows = matches.map(({ match, round, sides, verdict }) => [
    `${match} ${round}`,
    sides.map(({ name }) => name).join(" v "),
    verdict ? `${verdict.winner} wins, ${marginText(verdict)}` : "",
  ]);
  return [
    ...(state.requested ? [quote(subjectOf(state.requested.request))] : []),
    ...(activity ? [labelled("It has come to", activity)] : []),
    table(["Match", "Between", "Verdict"], rows),
    ...resultsSoFar(state),
  ];
}

async function show(context: ShowContext, stored: StoredRun): Promise<CommandResult> {
  const { state, summary } = stored;
  const exit = EXIT.completed;
  tellOfDamage(context, state);
  if (context.fields.html) return { exit, json: null, result: await context.services.fileToShare(stored) };
  const { report, stopped } = stored;
  if (stored.isMemoOutdated) context.terminal.tell([outdatedMemo(state.id)]);
  if (report && context.fields.transcript)
    return { exit, json: report, result: toMarkdown(reportFor(report).whole(report)) };
  if (report) return runResult(context, report);
  const { runId, status, reason, spend } = summary;
  const result = [heading(1, `Run ${runId}: ${status}`), ...soFar(state), labelled("Spent", spendText(spend))];
  if (stopped && "waiting" in stopped) return { ...pauseResult(context, stopped), exit, result };
  return {
    exit,
    json: { ...summary, reason: reason ?? status },
    result: reason ? [...result, labelled("Reason", reason)] : result,
    next: status === "interrupted" ? resumeCommand(context, runId) : undefined,
  };
}

export async function run(context: ShowContext): Promise<CommandResult> {
  const { runs } = await context.connect();
  const [wanted] = context.operands;
  const path = context.fields.export;
  if (wanted && isPath(wanted)) {
    if (path !== undefined) throw badRequest(`${wanted} is a file already, and --export takes a stored run.`);
    return { ...(await show(context, runs.readFile(wanted))), next: undefined };
  }
  const stored = await runs.read(wanted);
  if (path === undefined) return show(context, stored);
  tellOfDamage(context, stored.state);
  await runs.export(stored.state.id, path);
  const message = `Wrote ${path}. \`ideasmith show ${path}\` opens it anywhere.`;
  return { exit: EXIT.completed, json: { runId: stored.state.id, files: [path] }, result: [paragraph(message)] };
}
