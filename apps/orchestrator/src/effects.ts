import {
  type Note,
  type Pause,
  partOf,
  type Reply,
  type RunState,
  type Seat,
  type TaskInput,
  type TaskKind,
  type TaskOutput,
} from "@ideasmith/protocol";
import { dayOf, required } from "@ideasmith/rubrics";

export interface Task<Kind extends TaskKind, Fallback = never> {
  kind: Kind;
  input: TaskInput<Kind>;
  /** Defaults to the seat of the task's role. */
  seat?: Seat;
  /** Given where the result can do without the task. It stands in for the output if no try gives a usable reply. */
  fallback?: Fallback;
}

export type Question = Extract<Pause, { about: string }>;

/**
 * All that a machine can do. Each effect gives back what the journal already holds under its id, so a run
 * resumes by starting its machine afresh. Ids must therefore come from a step's place in the run.
 * Machines see only successes: where a run has to pause, the promise never settles.
 */
export interface Effects {
  perform<Kind extends TaskKind, Fallback = never>(
    id: string,
    task: Task<Kind, Fallback>,
  ): Promise<TaskOutput<Kind> | NoInfer<Fallback>>;
  /** Records what code decided. An earlier record of it wins. */
  note<Noted extends Note>(id: string, note: Noted): Promise<Noted>;
  consult(question: Question): Promise<Reply>;
  readonly state: RunState;
}

/** The day on which the run was asked for. No machine reads a clock, since it must come out the same when resumed. */
export const todayOf = ({ effects }: { effects: Effects }): string =>
  dayOf(required(effects.state.requested, "the request").at);

/** The effects of a job within a chain. Its ids begin with its name, and it sees only its own part of the run. */
export function within(effects: Effects, name: string): Effects {
  return {
    perform: (id, task) => effects.perform(`${name}-${id}`, task),
    note: (id, note) => effects.note(`${name}-${id}`, note),
    consult: (question) => effects.consult({ ...question, about: `${name}-${question.about}` }),
    get state(): RunState {
      return partOf(effects.state, name);
    },
  };
}
