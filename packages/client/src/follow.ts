import { setTimeout } from "node:timers/promises";
import { completedReport, isAtRest, type JobRequest, messageOf, type RunState, SetupError } from "@ideasmith/protocol";
import { type Progress, toProgress } from "@ideasmith/reports";
import { rolesOf } from "@ideasmith/rubrics";
import type { Runs } from "@ideasmith/runtime";
import { fileDiscoverySoFar, fileReport } from "@ideasmith/workspace";
import type { ClientContext } from "./context.ts";
import { Notifier } from "./discovery/notifier.ts";
import { whileRolesLast } from "./roles.ts";
import { interruptedResult, type Run, type RunResult, toRunResult } from "./run.ts";

/** Writes the files that a run at rest lacks, and sends its notices. */
export async function conclude(
  context: ClientContext,
  state: RunState,
  notifier = new Notifier(context),
): Promise<RunResult> {
  const report = completedReport(state);
  try {
    if (report) return await fileReport(context.cwd, report, state);
    const discovery = state.finished ? undefined : await fileDiscoverySoFar(context.cwd, state);
    if (discovery) context.say(`The ideas, with their evidence: ${discovery.files[0]}`, true);
    return toRunResult(state);
  } finally {
    if (report) notifier.update(state);
    await notifier.sent();
  }
}

/** Stays with the run whether or not anybody asks for its result. Pauses up to `answered` are no reason to stop. */
export function followRun(
  context: ClientContext,
  id: string,
  request: JobRequest,
  answered: number,
  drivenElsewhere = false,
): Run {
  const notifier = new Notifier(context);
  const listeners: ((progress: Progress) => void)[] = [];
  let latest: RunState | undefined;
  const onChange = (state: RunState): void => {
    latest = state;
    for (const listener of listeners) listener(toProgress(state, request));
    notifier.update(state);
  };
  /** Resolves once nobody drives the run, which no record says. */
  const untilLeft = async (runs: Runs, signal: AbortSignal): Promise<RunState> => {
    do await setTimeout(1_000, undefined, { signal });
    while (!latest || (await runs.isDriven(latest)));
    return runs.read(id);
  };
  const follow = async (): Promise<RunResult> => {
    const { runs } = await context.session();
    const state = await whileRolesLast(context, rolesOf(request), (signal) =>
      Promise.race([
        runs.follow(id, { answered, signal, onChange }),
        ...(drivenElsewhere ? [untilLeft(runs, signal)] : []),
      ]),
    );
    return isAtRest(state) ? conclude(context, state, notifier) : interruptedResult(id);
  };
  context.following.add(id);
  const result = follow()
    .catch((cause: unknown) => {
      if (!context.signal.aborted) throw cause;
      throw new SetupError(`The client was closed before run ${id} had ended.`, { code: "closed", cause });
    })
    .finally(() => context.signal.aborted || context.following.delete(id));
  result.catch(() => {});
  return {
    id,
    onProgress(listener) {
      // This is called while the journal is read, where a listener's fault must not end a run that is being paid for.
      const guarded = (progress: Progress): void => {
        Promise.resolve(progress)
          .then(listener)
          .catch((error: unknown) => context.say(messageOf(error)));
      };
      listeners.push(guarded);
      if (latest) guarded(toProgress(latest, request));
    },
    result: () => result,
  };
}
