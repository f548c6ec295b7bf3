import { type Plan, type RecordOf, type Report, type RunState, spendOf } from "@ideasmith/protocol";
import { type Block, labelled, paragraph, spendText } from "@ideasmith/reports";
import { required, rolesOf } from "@ideasmith/rubrics";
import { fileChainSoFar, fileReport, presentationOf } from "@ideasmith/workspace";
import { type CommandResult, EXIT, endingOfError, interruption } from "./command-result.ts";
import { Notifier } from "./discovery/notifier.ts";
import { resumeCommand } from "./next-command.ts";
import { askAbout, pauseEnding } from "./pauses.ts";
import { whileRolesLast } from "./roles.ts";
import type { Session } from "./session.ts";
import { showProgress } from "./terminal/progress.ts";

export function reportEnding(report: Report): CommandResult {
  const { summary, mainFile } = presentationOf(report);
  const [transcript] = report.files;
  const where: Block[] = transcript ? [labelled(mainFile, transcript)] : [];
  return { exit: EXIT.done, json: report, transcript, result: [...summary(report), ...where] };
}

function unfinishedEnding(
  state: RunState,
  { status, reason }: Exclude<RecordOf<"finished">, { status: "completed" }>,
): CommandResult {
  const spend = spendOf(state);
  return {
    exit: status === "rejected" ? EXIT.badInput : EXIT.failed,
    json: { runId: state.id, status, reason, spend },
    notice: [paragraph(`Run ${state.id} was ${status}. ${reason} Spent: ${spendText(spend)}`)],
  };
}

/** The end of a run that has finished, with its files written and its notices sent, where they are not yet. */
export async function finishedEnding(
  session: Session,
  state: RunState,
  finished: RecordOf<"finished">,
  notifier = new Notifier(session),
): Promise<CommandResult> {
  if (finished.status !== "completed") return unfinishedEnding(state, finished);
  const ending = await fileReport(session.cwd, finished.result, state).then(reportEnding, (error: unknown) => ({
    ...reportEnding(finished.result),
    exit: EXIT.failed,
    notice: [
      ...(endingOfError(error).notice ?? []),
      paragraph("The result is stored with the run, and resuming writes its files."),
    ],
    next: resumeCommand(session, state.id),
  }));
  notifier.update(state);
  await notifier.sent();
  return ending;
}

/** Writes the discovery that a waiting chain has finished, so that a person can choose from its report. */
export async function showChainSoFar({ cwd, terminal }: Session, state: RunState): Promise<void> {
  const report = await fileChainSoFar(cwd, state);
  if (report) terminal.say(`The ideas, with their evidence: ${report}`);
}

function detachedEnding(runId: string): CommandResult {
  const notice = [paragraph(`Left to the swarm. \`ideasmith show ${runId}\` tells how far it has come.`)];
  return { exit: EXIT.done, json: { runId, status: "running", reason: "detached" }, result: `${runId}\n`, notice };
}

/** For a command that stops while its runs are unfinished. It says what becomes of them. */
export function stoppedEnding({ signal, settings }: Session, error: unknown, runId: string | null): CommandResult {
  const { notice = [], ...ending } = signal.aborted ? interruption(runId) : endingOfError(error, runId);
  const fate = settings.broker
    ? `What was submitted goes on in the swarm, and spends within its cap. To stop it: ideasmith cancel ${runId ?? "ID"}`
    : "Every finished call is stored. Those that were in flight count against the cap, and will be made again.";
  return { ...ending, notice: [...notice, paragraph(fate)] };
}

/** Stays with a run until it ends, or needs something that nobody here can give. */
export async function attend(session: Session, id: string, plan: Plan, answeredSoFar: number): Promise<CommandResult> {
  const { client, terminal, flags } = session;
  if (flags.detach) return detachedEnding(id);
  const notifier = new Notifier(session);
  try {
    for (let answered = answeredSoFar; ; ) {
      const progress = await showProgress(terminal, plan);
      const onChange = (state: RunState): void => {
        progress.update(state);
        notifier.update(state);
        session.host?.onChange(state, plan);
      };
      const state = await whileRolesLast(session, rolesOf(plan.request), (signal) =>
        client.follow(id, { answered, signal, onChange }),
      ).finally(progress.stop);
      if (state.finished) return await finishedEnding(session, state, state.finished, notifier);

      await notifier.sent();
      await showChainSoFar(session, state);
      const waiting = required(state.waiting, "the reason for the pause");
      const reply = terminal.interactive && (await askAbout(session, waiting));
      if (!reply) return pauseEnding(session, state, waiting);
      await client.decide({ kind: "decide", id, waiting: waiting.n, ...(await session.gate.screen(reply)) });
      answered = waiting.n;
    }
  } catch (error) {
    return { ...stoppedEnding(session, error, id), next: resumeCommand(session, id) };
  }
}
