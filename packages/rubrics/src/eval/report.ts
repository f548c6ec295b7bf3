import { type EvalReport, type EvalRequest, modelsOf, notesOf, type RunState, spendOf } from "@ideasmith/protocol";
import { dayOf } from "../dates.ts";
import { required } from "../required.ts";
import { EVAL_TASKS } from "./plan.ts";
import { findingsOf } from "./summary.ts";

const EVALUATORS_TASKS = Object.entries(EVAL_TASKS).flatMap(([kind, task]) => ("seat" in task ? kind : []));

function modelsIn(state: RunState): EvalReport["models"] {
  const where = (isEvaluators: boolean): RunState => ({
    ...state,
    tries: new Map(
      [...state.tries].filter(([, [first]]) => EVALUATORS_TASKS.includes(first?.queued.kind ?? "") === isEvaluators),
    ),
  });
  return {
    argued: modelsOf(state, "contender"),
    judged: modelsOf(where(false), "judge"),
    evaluated: modelsOf(where(true)),
  };
}

/** The report on the controls and the ideas that the journal holds, so an unfinished run has one too. */
export function evalReportOf(state: RunState, { forge }: EvalRequest): EvalReport {
  const evidence = {
    controls: notesOf(state, "controls").flatMap(({ controls }) => controls),
    trials: notesOf(state, "trial")
      .sort((a, b) => a.place - b.place)
      .map(({ trial }) => trial),
    models: modelsIn(state),
  };
  return {
    runId: state.id,
    kind: "eval",
    status: "completed",
    date: dayOf(required(state.requested, "the request").at),
    mode: forge.mode,
    ...findingsOf(evidence),
    ...evidence,
    spend: spendOf(state),
    files: [],
  };
}
