import {
  type JobKind,
  type JobRequest,
  type Note,
  type PersonQuestion,
  partOf,
  type Reply,
  type RunState,
  type Seat,
} from "@ideasmith/protocol";
import { dayOf, required, type TaskInput, type TaskKind, type TaskOutput } from "@ideasmith/rubrics";

export interface Task<Kind extends TaskKind, Fallback = never> {
  kind: Kind;
  input: TaskInput<Kind>;
  /** By default, the task's own. */
  seat?: Seat;
  /** Given where the result can do without the task. It stands in for the output if no try gives a usable reply. */
  fallback?: Fallback;
  /** The output, where another part of the run has paid for it. Then the task is not asked. */
  known?: TaskOutput<Kind> | undefined;
  stage?: string;
}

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
  /** Records what code decided, for those who follow the run. */
  note(id: string, note: Note): Promise<void>;
  consult(question: PersonQuestion): Promise<Reply>;
  readonly state: RunState;
}

/** What a job's machine starts from. */
export interface JobStart<Kind extends JobKind> {
  effects: Effects;
  request: JobRequest<Kind>;
}

/** The day on which the run was asked for. No machine reads a clock, since it must come out the same when resumed. */
export const todayOf = ({ effects }: { effects: Effects }): string =>
  dayOf(required(effects.state.requested, "the request").at);

/** The effects of one stage of a run. Its ids begin with its name, and it sees only its own part of the run. */
export function within(effects: Effects, name: string): Effects {
  return {
    perform: (id, task) => effects.perform(`${name}-${id}`, { stage: name, ...task }),
    note: (id, note) => effects.note(`${name}-${id}`, note),
    consult: (question) => effects.consult({ ...question, about: `${name}-${question.about}` }),
    get state(): RunState {
      return partOf(effects.state, name);
    },
  };
}

/** What an effect gives where the run cannot go on. */
export const never = (): Promise<never> => new Promise(() => {});
