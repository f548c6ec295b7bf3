import type { BatchOptions, BatchResult } from "@ideasmith/client";
import { badRequest, type ForgeRequest, sourcesNamed } from "@ideasmith/protocol";
import { costText, paragraph, table, verdictsText } from "@ideasmith/reports";
import { counted, required } from "@ideasmith/rubrics";
import { entryJson, entryOutcome, launchBatch } from "../batch.ts";
import { type CommandResult, EXIT, overall } from "../command-result.ts";
import type { Context } from "../context.ts";
import { type Fields, readOperands } from "../fields.ts";
import { withFounder } from "../founder.ts";
import { launch } from "../launch.ts";

function listRuns(context: Context, { entries, spend }: BatchResult): CommandResult {
  const { exit, status, done } = overall(entries.map(entryOutcome));
  const reason = `${done} of ${entries.length} completed`;
  const rows = entries.map(({ summary, result, problem }) => {
    const { runId, status, name } = required(summary, "the run");
    const note = result?.status === "completed" ? result.files[0] : result && "message" in result ? result.message : "";
    const forged = result?.status === "completed" && result.kind === "forge" ? result : undefined;
    const outcome = forged?.verdict ? verdictsText(forged.verdict, forged.result.pivot) : status;
    return [runId, outcome, name, problem ? "Not written. The same command again writes it." : (note ?? "")];
  });
  const unfinished =
    "`ideasmith show ID` says what a waiting run needs. The same command again takes up all that need no answer.";
  return {
    exit,
    json: { runId: null, status, reason, runs: entries.map((entry) => entryJson(context, entry)), spend },
    result: [
      table(["Run", "Outcome", "Idea", "Transcript"], rows),
      paragraph(`${reason}. ${counted(spend.calls, "call")}, ${costText(spend)}.`),
    ],
    notice: exit === EXIT.completed ? [] : [paragraph(unfinished)],
  };
}

export function cheaperModes({ mode }: ForgeRequest): string[] {
  const lite = mode === "full" ? "--lite takes four contenders, for under half the calls. " : "";
  return mode === "quick" ? [] : [`${lite}--quick has no tournament, and forges in five calls.`];
}

export async function run(
  context: Context<Fields<"forge"> & Pick<BatchOptions, "each" | "parallel">>,
): Promise<CommandResult> {
  const { each, parallel, ...fields } = context.fields;
  const [operand] = context.operands;
  if (parallel !== undefined && each === undefined) throw badRequest("--parallel goes with --each.");
  if (sourcesNamed(fields.sources)?.length && !fields.research) throw badRequest("--sources goes with --research.");
  const request = { kind: "forge", ...fields } as const;
  if (each !== undefined) {
    if (operand !== undefined) throw badRequest(`--each gives the idea, so "${operand}" has no place.`);
    return launchBatch(context, request, { each, parallel }, (result) => listRuns(context, result));
  }
  const client = await context.connect();
  const whole = { ...request, ...(await readOperands(context)) };
  const prepared = await withFounder(context, () => client.prepare(whole));
  const preview = required(prepared.preview, "the plan");
  const research = preview.researchAt[0] ? ["--research turns that on."] : [];
  return launch(context, prepared, [[...research, ...cheaperModes(preview.request)].join(" ")].filter(Boolean));
}
