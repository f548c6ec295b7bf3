import {
  type BatchEntry,
  type BatchOptions,
  type BatchResult,
  classifyResult,
  type RunOutcome,
  type RunRequest,
} from "@ideasmith/client";
import { InputError } from "@ideasmith/protocol";
import { required } from "@ideasmith/rubrics";
import { type CommandResult, EXIT, errorResult } from "./command-result.ts";
import type { Context } from "./context.ts";
import { withGoAhead } from "./go-ahead.ts";
import { runResult, stoppedResult } from "./run-result.ts";

export const entryOutcome = ({ result, problem }: BatchEntry): RunOutcome =>
  result && !problem ? classifyResult(result) : "failed";

export const entryJson = (context: Context, { result, problem }: BatchEntry): unknown =>
  result
    ? runResult(context, result).json
    : errorResult(new InputError(problem?.message ?? "", required(problem, "a problem"))).json;

/** Gets one go-ahead for a batch, and sums its runs up with `conclude`. */
export async function launchBatch(
  context: Context<{ detach?: boolean }>,
  request: RunRequest<"forge" | "diagnose">,
  options: BatchOptions,
  conclude: (result: BatchResult) => CommandResult,
): Promise<CommandResult> {
  const client = await context.connect();
  const prepared = await client.prepareBatch(request, {
    ...options,
    onRunEnded: ({ status, name }, ended, of) => context.terminal.say(`${ended} of ${of}, ${status}: ${name}`),
  });
  function detached({ entries }: BatchResult): CommandResult {
    const runs = entries.flatMap(({ result }) => (result?.runId ? { runId: result.runId, status: "running" } : []));
    const json = { runId: null, status: "running", reason: "detached", runs };
    return { exit: EXIT.completed, json, result: runs.map(({ runId }) => `${runId}\n`).join("") };
  }
  return withGoAhead(context, prepared, {
    agreed: () =>
      prepared.start().then(request.detach && prepared.preview ? detached : conclude, (error: unknown) => ({
        ...stoppedResult(context, client, error, null),
        next: "(the same command again)",
      })),
  });
}
