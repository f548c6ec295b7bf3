import type { JobKind, JobRequest, Report } from "@ideasmith/protocol";
import type { AnyStateMachine } from "xstate";
import { createActor } from "xstate";
import { chainMachine } from "./chain/chain-machine.ts";
import { diagnosisMachine } from "./diagnosis/diagnosis-machine.ts";
import { discoveryMachine } from "./discovery/discovery-machine.ts";
import type { Effects, JobStart } from "./effects.ts";
import { evalMachine } from "./eval/eval-machine.ts";
import { forgeMachine } from "./forge/forge-machine.ts";
import type { Machine } from "./machine.ts";

const MACHINES: { [Kind in JobKind]: Machine<JobStart<Kind>, { report: Report<Kind> }> } = {
  forge: forgeMachine,
  discover: discoveryMachine,
  diagnose: diagnosisMachine,
  run: chainMachine,
  eval: evalMachine,
};

/** Plays the job's machine from its start. Once `over` aborts, it is stopped and gives nothing. */
export function playJob(effects: Effects, request: JobRequest, over: AbortSignal): Promise<Report> {
  const actor = createActor<AnyStateMachine>(MACHINES[request.kind], { input: { effects, request } });
  over.addEventListener("abort", () => actor.stop());
  return new Promise((resolve, error) => {
    const complete = (): void => void (over.aborted || resolve(actor.getSnapshot().output.report));
    actor.subscribe({ complete, error });
    actor.start();
  });
}
