import { type Entry, isAtRest, messageOf, type Pause, type RunState } from "@ideasmith/protocol";
import { estimateOf, type PriceList, present } from "@ideasmith/rubrics";
import { type Journal, LiveRun, type TaskQueue } from "@ideasmith/runtime";
import type { Logger } from "pino";
import { createActor, toPromise } from "xstate";
import { forgeMachine } from "../forge/forge-machine.ts";
import { JournalledEffects } from "./journalled-effects.ts";

export interface Driving {
  journal: Journal;
  queue: TaskQueue;
  priceOf: PriceList;
  log: Logger;
}

const waiting = (state: RunState, pause: Pause): Entry => ({ type: "waiting", n: state.pauses + 1, ...pause });

/** Runs the job's machine from its start, and gives the record that it ends on. */
async function play(run: LiveRun, { queue, priceOf, log }: Driving, over: AbortSignal): Promise<Entry> {
  const { state } = run;
  const { request } = present(state.requested, "the request");
  const { casting, cap } = present(state.terms, "the run's terms");
  if (!cap) {
    const estimate = estimateOf(request, casting, priceOf);
    return waiting(state, { reason: "go-ahead", message: "Nothing is spent without a go-ahead.", estimate });
  }

  return new Promise((end, fail) => {
    const effects = new JournalledEffects(run, queue, priceOf, (pause) => {
      // A machine that no longer fits its journal may never reach the tries that are open, so none is waited for.
      const settled = run.until(() => pause.reason === "incompatible" || effects.committed().open === 0);
      settled.then(() => end(waiting(state, pause)), fail);
    });
    const actor = createActor(forgeMachine, { input: { effects, request } });
    over.addEventListener("abort", () => {
      effects.halt();
      actor.stop();
    });
    toPromise(actor).then(
      (result) => end({ type: "finished", status: "completed", result }),
      (error: unknown) => {
        log.error({ runId: state.id, err: error }, "the run's machine failed");
        const hint = "What was paid for is stored. Mend the cause, then resume.";
        end(waiting(state, { reason: "failed", message: `The run stopped: ${messageOf(error)}`, hint }));
      },
    );
    actor.start();
  });
}

export async function drive(driving: Driving, runId: string, holder: string, signal: AbortSignal): Promise<void> {
  const run = await LiveRun.open(driving.journal, runId);
  const over = new AbortController();
  const letGo = (): void => run.fail(signal.reason);
  signal.addEventListener("abort", letGo);
  try {
    const claim = run.state.driver;
    if (signal.aborted || claim?.holder !== holder || isAtRest(run.state)) return;
    const relieved = run.until(({ finished, driver }) => finished !== undefined || driver !== claim);
    const ending = await Promise.race([relieved.then(() => undefined), play(run, driving, over.signal)]);
    if (ending) await driving.journal.record(runId, ending);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    signal.removeEventListener("abort", letGo);
    over.abort();
    run.close();
  }
}
