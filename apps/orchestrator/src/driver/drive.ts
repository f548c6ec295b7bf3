import { setImmediate } from "node:timers/promises";
import {
  type CapOptions,
  type Entry,
  isAtRest,
  keyOf,
  messageOf,
  type Pause,
  pauseRequest,
  type Report,
  type RunState,
} from "@ideasmith/protocol";
import { type PriceList, required } from "@ideasmith/rubrics";
import type { LiveRun, TaskQueue } from "@ideasmith/runtime";
import type { Logger } from "pino";
import { never } from "../effects.ts";
import { playJob } from "../jobs.ts";
import { JournalledEffects } from "./journalled-effects.ts";
import { estimateRun, findRedo } from "./redo.ts";

export interface DriverOptions {
  queue: TaskQueue;
  priceOf: PriceList;
  ceiling?: CapOptions | undefined;
  log: Logger;
  /** Writes the files of a run that nobody attends, and gives the report with their names. */
  writeReport?: ((report: Report, state: RunState) => Promise<Report>) | undefined;
}

const waiting = (state: RunState, pause: Pause): Entry => ({ type: "waiting", n: state.pauses + 1, ...pause });

/** Asking for a higher cap is no use past the orchestrator's own, so the pause says where that lies. */
function withCeiling(pause: Pause, { maxCalls, maxUsd }: CapOptions = {}): Pause {
  const limits = [
    ...(maxCalls === undefined ? [] : [`${maxCalls} calls`]),
    ...(maxUsd === undefined ? [] : [`$${maxUsd}`]),
  ];
  if (pause.reason !== "cap" || limits.length === 0) return pause;
  return { ...pause, message: `${pause.message} The most that this orchestrator allows is ${limits.join(" and ")}.` };
}

/** Runs the job's machine from its start, and gives the record that it ends on. */
async function play(
  run: LiveRun,
  { queue, priceOf, ceiling, log, writeReport }: DriverOptions,
  over: AbortSignal,
): Promise<Entry> {
  const { state } = run;
  const { request, attended } = required(state.requested, "the request");
  const { casting, cap } = required(state.terms, "the run's terms");
  // A swarm takes up its runs by itself, so after an upgrade it may be the first to find that a plan has changed.
  const redo = await findRedo(state);
  if (!cap || redo) {
    const message = cap
      ? "Some stored results no longer fit the plan, and nothing is asked again without a go-ahead."
      : "Nothing is spent without a go-ahead.";
    return waiting(state, { reason: "go-ahead", message, estimate: estimateRun(state, casting, priceOf, redo) });
  }
  if (over.aborted) return never();

  return new Promise((end, fail) => {
    const effects = new JournalledEffects(run, queue, priceOf, (pause) => {
      // By the next turn of the event loop, the rest of the machine has come to the tries that are open.
      const settled = setImmediate().then(() => run.until(() => effects.isSettled()));
      settled.then(() => end(waiting(state, withCeiling(pause, ceiling))), fail);
    });
    over.addEventListener("abort", () => effects.halt());
    run
      .until(({ keys }) => keys.has(keyOf(pauseRequest(state))))
      .then(() => effects.pause({ reason: "paused", message: "A person paused the run." }), fail);
    // The files come first, so that whoever sees the run finish can open them. Without them, it finishes all the same.
    const withFiles = async (report: Report): Promise<Report> =>
      writeReport && !attended
        ? writeReport(report, state).catch((error: unknown) => {
            log.error({ runId: state.id, err: error }, "the report could not be written");
            return report;
          })
        : report;
    playJob(effects, request, over)
      .then(withFiles)
      .then(
        (result) => end({ type: "finished", status: "completed", result }),
        (error: unknown) => {
          log.error({ runId: state.id, err: error }, "the run failed");
          const hint = "What was paid for is stored. Mend the cause, then resume.";
          end(waiting(state, { reason: "failed", message: `The run stopped: ${messageOf(error)}`, hint }));
        },
      );
  });
}

export async function drive(driving: DriverOptions, run: LiveRun, holder: string): Promise<void> {
  if (isAtRest(run.state)) return;
  const over = new AbortController();
  try {
    const relieved = run.until(({ finished, driver }) => finished !== undefined || driver?.holder !== holder);
    const ending = await Promise.race([relieved.then(() => undefined), play(run, driving, over.signal)]);
    if (ending) await run.record(ending);
  } finally {
    over.abort();
  }
}
