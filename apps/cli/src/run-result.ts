import { once } from "node:events";
import type { Client, RunResult } from "@ideasmith/client";
import { completedReport, forgesIn, type Report, RootCause, type RunState } from "@ideasmith/protocol";
import { type Block, labelled, paragraph, reportFor, spendText } from "@ideasmith/reports";
import { counted, shareAFamily } from "@ideasmith/rubrics";
import { type CommandResult, EXIT, errorResult, interruption } from "./command-result.ts";
import type { Context } from "./context.ts";
import { pauseResult, resumeCommand } from "./pauses.ts";

/** A report is for every front end, so it names no flag. These are the flags that answer what it says. */
function flagAdvice(report: Report): string[] {
  const advice = [
    report.kind === "run" && report.ideas.some((idea) => !idea.forge) && "--force forges it all the same.",
    report.kind === "discover" && report.research.some((one) => one.reusedFrom) && "--refresh searches anew.",
    report.kind === "eval" &&
      report.trials.length > 0 &&
      shareAFamily(report.models.evaluated, [...report.models.argued, ...report.models.judged]) &&
      "--evaluator-model takes an evaluator of another family.",
  ];
  return advice.flatMap((line) => line || []);
}

const numbersAdvice = (report: Report): Block[] =>
  forgesIn(report).flatMap(({ slug, numbers }) =>
    slug && numbers?.decidingInput
      ? paragraph(
          `To try your own figures, free of charge: ideasmith numbers ${slug} --set ${numbers.decidingInput}=VALUE`,
        )
      : [],
  );

/** How a command ends on what became of its run. */
export function runResult(context: Context, result: RunResult): CommandResult {
  if (result.status === "completed") {
    const { summary, mainFile } = reportFor(result);
    const where = result.files.slice(0, 1).map((file) => labelled(mainFile(result), file));
    return {
      exit: EXIT.completed,
      json: result,
      result: [...summary(result), ...flagAdvice(result).map(paragraph), ...where],
      notice: context.flags.json ? [] : numbersAdvice(result),
    };
  }
  if ("waiting" in result) return pauseResult(context, result);
  if ("unsettled" in result) {
    const { unsettled, ...json } = result;
    const needs = unsettled.map((dimension) => `--cause ${dimension}=TYPE`);
    const message = `Without a judge, this needs ${needs.join(" ")}, where TYPE is ${RootCause.options.join(", ")}.`;
    return { exit: EXIT.waiting, json: { ...json, needs, message }, notice: [paragraph(message)] };
  }
  const { runId, status, reason } = result;
  if (!("spend" in result)) {
    const notice = [paragraph(`Left to the swarm. \`ideasmith show ${runId}\` tells how far it has come.`)];
    return { exit: EXIT.completed, json: result, result: `${runId}\n`, notice };
  }
  const notice = [paragraph(`Run ${runId} was ${status}. ${reason} Spent: ${spendText(result.spend)}`)];
  return { exit: status === "rejected" ? EXIT.badInput : EXIT.failed, json: result, notice };
}

/** For a command that stops while its runs are unfinished. It says what becomes of them. */
export function stoppedResult(
  { signal }: Context,
  client: Client,
  error: unknown,
  runId: string | null,
): CommandResult {
  const { notice = [], ...result } = signal.aborted ? interruption(runId) : errorResult(error, runId);
  const fate = client.env.NATS_URL
    ? `What was submitted goes on in the swarm, and spends within its cap. To stop it: ideasmith cancel ${runId ?? "ID"}`
    : "Every finished call is stored. Those that were in flight count against the cap, and will be made again.";
  return { ...result, notice: [...notice, paragraph(fate)] };
}

/** A run that failed on the way may have its result all the same, with only the files missing. */
export async function failedResult(
  context: Context,
  client: Client,
  error: unknown,
  runId: string,
): Promise<CommandResult> {
  const stored = context.signal.aborted ? undefined : await client.runs.read(runId).catch(() => undefined);
  const report = stored && completedReport(stored.state);
  const next = resumeCommand(context, runId);
  if (!report) return { ...stoppedResult(context, client, error, runId), next };
  const kept = paragraph("The result is stored with the run, and resuming writes its files.");
  return {
    ...runResult(context, report),
    exit: EXIT.failed,
    notice: [...(errorResult(error).notice ?? []), kept],
    next,
  };
}

/** Waits until a server is told to stop or its runs fail, and says what becomes of those under way. */
export async function untilStopped(context: Context, client: Client): Promise<CommandResult> {
  const { failed } = await client.connect();
  await Promise.race([context.signal, failed].map((over) => over.aborted || once(over, "abort")));
  const [first, ...others] = client.following;
  if (!first)
    return { ...(context.signal.aborted ? { exit: EXIT.completed } : errorResult(failed.reason)), json: undefined };
  const { notice = [], exit } = stoppedResult(context, client, failed.reason, first);
  const more = others.length > 0 ? [paragraph(`${counted(others.length, "more run")}: ${others.join(", ")}`)] : [];
  return { exit, json: undefined, notice: [...notice, ...more], next: resumeCommand(context, first) };
}

export function tellOfDamage({ terminal }: Context, { damage }: RunState): void {
  for (const place of damage) terminal.say(`${place} is damaged, and is passed over.`);
}

/** No id holds a dot or a slash. */
export const isPath = (operand: string): boolean => /[./\\]/.test(operand);
