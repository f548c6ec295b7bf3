import { type Causes, InputError, RootCause } from "@ideasmith/protocol";
import { paragraph } from "@ideasmith/reports";
import { diagnoseOffline } from "@ideasmith/rubrics";
import { type Subject, whileWriting, writeDiagnosis } from "@ideasmith/workspace";
import { reportEnding } from "../attend.ts";
import { type CommandResult, EXIT } from "../command-result.ts";

export const NOTHING_TO_SPEND: CommandResult = {
  exit: EXIT.done,
  json: { calls: 0, maxCalls: 0, usd: { low: 0, high: 0 }, maxUsd: 0 },
  result: [paragraph("This makes no call, and costs nothing.")],
};

export function withoutScores(): InputError {
  return new InputError("--offline needs a folder with a scores.json, since scoring takes research and a model.");
}

/** By the rules alone. It is no run, as there is nothing to resume or to pay for. */
export async function offlineEnding(
  root: string,
  folder: string,
  subject: Subject,
  causes: Causes,
): Promise<CommandResult> {
  const { scores, slug } = subject.dossier;
  if (!scores) throw withoutScores();
  const outcome = diagnoseOffline({ ...subject, causes }, scores, new Date());
  if (!("unsettled" in outcome))
    return reportEnding(await whileWriting(root, () => writeDiagnosis(root, folder, outcome)));
  const needs = outcome.unsettled.map((dimension) => `--cause ${dimension}=TYPE`);
  const message = `Without a judge, this needs ${needs.join(" ")}, where TYPE is ${RootCause.options.join(", ")}.`;
  return {
    exit: EXIT.waiting,
    json: { runId: null, idea_slug: slug, status: "waiting", reason: "cause", needs, message },
    notice: [paragraph(message)],
  };
}
