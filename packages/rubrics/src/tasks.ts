import {
  type Attempt,
  answeredTries,
  type Meter,
  notesOf,
  type Outcome,
  type Role,
  type RunState,
  type Seat,
  type Try,
} from "@ideasmith/protocol";
import type { z } from "zod";
import { TASKS } from "./jobs.ts";
import { distinct } from "./lists.ts";
import type { TaskDefinition } from "./plan.ts";

export type TaskKind = keyof typeof TASKS;
export type TaskInput<Kind extends TaskKind> = z.infer<(typeof TASKS)[Kind]["input"]>;
export type TaskOutput<Kind extends TaskKind> = z.infer<(typeof TASKS)[Kind]["output"]>;
export type KindOf<R extends Role> = {
  [Kind in TaskKind]: (typeof TASKS)[Kind]["role"] extends R ? Kind : never;
}[TaskKind];

export type Handler<Kind extends TaskKind> = (
  input: TaskInput<Kind>,
  attempt: Kind extends KindOf<"research"> ? null : Attempt,
  signal: AbortSignal,
  meter: Meter,
) => Promise<Outcome<TaskOutput<Kind>>>;

/** An agent: a handler for each kind of task that its role takes. */
export type Handlers<R extends Role> = { [Kind in KindOf<R>]: Handler<Kind> };

/** Undefined for a kind that only another release has. */
export const findTask = (kind: string): TaskDefinition | undefined =>
  Object.hasOwn(TASKS, kind) ? TASKS[kind as TaskKind] : undefined;

export const seatOf = ({ kind, seat }: { kind: TaskKind; seat?: Seat }): Seat =>
  seat ?? findTask(kind)?.seat ?? (TASKS[kind].role === "contender" ? "contender" : "judge");

export const labelOf = ({ queued: { label, kind } }: Try): string => label ?? findTask(kind)?.label ?? kind;

/** What the run's tasks of one kind have given so far. `by` is the model, or for a lookup the source. */
export function outputsOf<Kind extends TaskKind>(
  state: RunState,
  kind: Kind,
): { by: string; output: TaskOutput<Kind> }[] {
  return answeredTries(state).flatMap(({ queued, outcome }) =>
    queued.kind === kind && outcome?.status === "ok"
      ? [{ by: outcome.model, output: outcome.output as TaskOutput<Kind> }]
      : [],
  );
}

export const skippedWarnings = (state: RunState): string[] =>
  distinct(notesOf(state, "skipped"), ({ task }) => task).map(({ task, problem }) =>
    `${findTask(task)?.lacks ?? ""} ${problem}`.trim(),
  );
