import type { Reply } from "./messages.ts";
import type { Outcome } from "./queued-task.ts";
import { keyOf, type Note, type RecordOf, type RunRecord } from "./records.ts";
import { TASKS, type TaskKind, type TaskOutput } from "./tasks.ts";
import type { Terms } from "./terms.ts";

export interface Try {
  queued: RecordOf<"queued">;
  /** Which grant of tries this one came from. */
  grant: number;
  /** Its driver had been replaced, so the new one may have given its share of the cap to another try. */
  stale: boolean;
  /** The numbers of its last request, and of the last that is known to have cost nothing. */
  requests: { sent: number; unbilled: number };
  outcome?: Outcome;
  /** How long its call took. */
  ms?: number;
}

type AgentRecord = RecordOf<"sent" | "unbilled" | "result">;

/** All that a run's records say. Folding applies no rules, so a new rubric never rewrites an old run. */
export interface RunState {
  id: string;
  keys: Set<string>;
  requested?: RecordOf<"requested">;
  terms?: Terms;
  driver?: RecordOf<"driver">;
  /** Drivers that have claimed the run since anything else was recorded. */
  idleClaims: number;
  tries: Map<string, Try[]>;
  /** What agents recorded of tries whose `queued` line is damaged. It counts once the try is queued again. */
  unplaced: AgentRecord[];
  /** Where the journal is damaged, as in "Line 3 of runs/a.jsonl". */
  damage: string[];
  notes: Map<string, Note>;
  /** The pause that no decision has answered yet. */
  waiting?: RecordOf<"waiting"> | undefined;
  pauses: number;
  resumptions: number;
  /** Each decision and each resumption grants every task new tries. */
  grants: number;
  /** What a person said, by the question it answers. */
  replies: Map<string, Reply>;
  finished?: RecordOf<"finished">;
}

export const MEND_THE_LINE = 'Restore the file from a copy. Or mend that line, and delete its "crc".';

export function emptyRun(id: string): RunState {
  return {
    id,
    keys: new Set(),
    idleClaims: 0,
    tries: new Map(),
    unplaced: [],
    damage: [],
    notes: new Map(),
    pauses: 0,
    resumptions: 0,
    grants: 0,
    replies: new Map(),
  };
}

function addToTry(state: RunState, record: AgentRecord): void {
  const made = state.tries.get(record.task)?.find(({ queued }) => queued.try === record.try);
  if (!made) return void state.unplaced.push(record);
  // A broker confines each role to its own results, so one role's word on another's task must count for nothing.
  if (TASKS[made.queued.kind].role !== record.role) return;
  if (record.type === "result") Object.assign(made, { outcome: record.outcome, ms: record.ms });
  else made.requests[record.type] = record.n;
}

function addTry(state: RunState, queued: RecordOf<"queued">): void {
  const stale = (queued.driver ?? Number.POSITIVE_INFINITY) < (state.driver?.n ?? 0);
  const made = { queued, grant: state.grants, stale, requests: { sent: 0, unbilled: 0 } };
  state.tries.set(queued.task, [...(state.tries.get(queued.task) ?? []), made]);
  for (const record of state.unplaced.splice(0)) addToTry(state, record);
}

/** Adds one record to the state, in place. A second record under one key changes nothing. */
export function apply(state: RunState, record: RunRecord): void {
  const key = keyOf(record);
  if (state.keys.has(key)) return;
  state.keys.add(key);
  state.idleClaims = record.type === "driver" ? state.idleClaims + 1 : 0;

  switch (record.type) {
    case "requested":
      state.id = record.runId;
      state.requested = record;
      state.terms = record.terms;
      break;
    case "driver":
      state.driver = record;
      break;
    case "queued":
      addTry(state, record);
      break;
    case "sent":
    case "unbilled":
    case "result":
      addToTry(state, record);
      break;
    case "note":
      state.notes.set(record.id, record.note);
      break;
    case "waiting":
      state.waiting = record;
      state.pauses = record.n;
      break;
    case "decision":
      if (state.waiting && "about" in state.waiting) state.replies.set(state.waiting.about, record.reply);
      state.waiting = undefined;
      state.pauses = record.n;
      state.terms = record.terms;
      state.grants += 1;
      break;
    case "resumed":
      state.resumptions = record.n;
      state.terms = record.terms;
      state.grants += 1;
      break;
    case "finished":
      state.finished = record;
      break;
    default:
      record satisfies never;
  }
}

export function fold(id: string, records: Iterable<RunRecord>): RunState {
  const state = emptyRun(id);
  for (const record of records) apply(state, record);
  return state;
}

/** The tasks and notes of one job within a chain, as if it were a run of its own. */
export function partOf(state: RunState, name: string): RunState {
  const prefix = `${name}-`;
  const own = <Value>(all: Map<string, Value>): Map<string, Value> =>
    new Map([...all].flatMap(([id, value]) => (id.startsWith(prefix) ? [[id.slice(prefix.length), value]] : [])));
  return { ...state, tries: own(state.tries), notes: own(state.notes) };
}

export function triesOf(state: RunState): Try[] {
  return [...state.tries.values()].flat();
}

export function notesOf<Kind extends Note["kind"]>(state: RunState, kind: Kind): Extract<Note, { kind: Kind }>[] {
  return [...state.notes.values()].filter((note): note is Extract<Note, { kind: Kind }> => note.kind === kind);
}

/** What the run's tasks of one kind have given so far. `by` is the model, or for a lookup the source. */
export function outputsOf<Kind extends TaskKind>(
  state: RunState,
  kind: Kind,
): { by: string; output: TaskOutput<Kind> }[] {
  return triesOf(state).flatMap(({ queued, outcome }) =>
    queued.kind === kind && outcome?.status === "ok"
      ? [{ by: outcome.model, output: outcome.output as TaskOutput<Kind> }]
      : [],
  );
}

/** Whether the run has nothing to do until a person acts, or for good. */
export function isAtRest(state: RunState): boolean {
  return state.finished !== undefined || state.waiting !== undefined;
}
