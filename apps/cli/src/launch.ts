import type { PreparedRun, Run } from "@ideasmith/client";
import type { CapOptions } from "@ideasmith/protocol";
import { resultsSoFar } from "@ideasmith/reports";
import { required } from "@ideasmith/rubrics";
import type { CommandResult } from "./command-result.ts";
import type { Context } from "./context.ts";
import { withGoAhead } from "./go-ahead.ts";
import { askAbout, capFlags, pauseResult, resumeCommand } from "./pauses.ts";
import { failedResult, runResult } from "./run-result.ts";
import { showProgress } from "./terminal/progress.ts";

/** Stays with a run until it ends, or needs something that nobody here can give. */
export async function followRun(context: Context, first: Run): Promise<CommandResult> {
  const { terminal } = context;
  const client = await context.connect();
  const told = new Set<string>();
  try {
    for (let run = first; ; ) {
      const view = await showProgress(terminal, told);
      run.onProgress(view.update);
      const result = await run.result().finally(view.stop);
      if (!("waiting" in result)) return runResult(context, result);
      const reply = terminal.interactive && (await askAbout(context, result));
      if (reply) run = await client.resume(result.runId, { waiting: result.waiting, ...reply });
      else {
        const soFar = "hint" in result ? resultsSoFar((await client.runs.read(result.runId)).state) : [];
        return { ...pauseResult(context, result), result: soFar.length > 0 ? soFar : undefined };
      }
    }
  } catch (error) {
    if (first.id === null) throw error;
    return failedResult(context, client, error, first.id);
  }
}

/** Shows the plan, gets the go-ahead, and stays with the run. One that gets none is stored, to wait for it. */
export function launch(context: Context<CapOptions>, prepared: PreparedRun, advice?: string[]): Promise<CommandResult> {
  return withGoAhead(context, prepared, {
    advice,
    agreed: async () => followRun(context, await prepared.start()),
    async declined() {
      const held = await required(prepared.hold, "a run to hold")();
      return {
        ...runResult(context, held),
        next: resumeCommand(context, held.runId ?? "", ...capFlags(context.fields)),
      };
    },
  });
}
