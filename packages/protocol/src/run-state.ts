import type { Report } from "./jobs.ts";
import type { Reply } from "./messages.ts";
import type { Outcome } from "./queued-task.ts";
import { type Entry, keyOf, type Note, type PersonQuestion, type RecordOf, type RunRecord } from "./records.ts";
import type { Role, Terms } from "./terms.ts";

export interface Try {
  queued: RecordOf<"queued">;
  role: Role;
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
  orphaned: AgentRecord[];
  /** Where the journal is damaged, as in "Line 3 of runs/a.jsonl". */
  damage: string[];
  notes: Map<string, Note>;
  /** How many records each note has had. */
  noted: Map<string, number>;
  /** The keys of the tries that a later plan could not use. */
  outdated: Set<string>;
  /** The pause that no decision has answered yet. */
  waiting?: RecordOf<"waiting"> | undefined;
  pauses: number;
  resumptions: number;
  /** Each decision and each resumption grants every task new tries. */
  grants: number;
  /** What a person was asked, and what they said. */
  replies: Map<string, { question: PersonQuestion; reply: Reply }>;
  finished?: RecordOf<"finished">;
}

export const MEND_THE_LINE = 'Restore the file from a copy. Or mend that line, and delete its "crc".';

export function emptyRun(id: string): RunState {
  return {
    id,
    keys: new Set(),
    idleClaims: 0,
    tries: new Map(),
    orphaned: [],
    damage: [],
    notes: new Map(),
    noted: new Map(),
    outdated: new Set(),
    pauses: 0,
    resumptions: 0,
    grants: 0,
    replies: new Map(),
  };
}

function addToTry(state: RunState, record: AgentRecord): void {
  const made = state.tries.get(record.task)?.find(({ queued }) => queued.try === record.try);
  if (!made) return void state.orphaned.push(record);
  // A broker confines each role to its own results, so one role's word on another's task must count for nothing.
  if (made.role !== record.role) return;
  if (record.type === "result") Object.assign(made, { outcome: record.outcome, ms: record.ms });
  else made.requests[record.type] = record.n;
}

/** Early records name no role. These are the contender's tasks among them. */
const EARLY_CONTENDER = /^(variant|opening|rebuttal|carry-forward|final-amendment|recall|ideas|pivots|revision)$/;

function addTry(state: RunState, queued: RecordOf<"queued">): void {
  const { kind, attempt, driver = Number.POSITIVE_INFINITY } = queued;
  const role = queued.role ?? (attempt === null ? "research" : EARLY_CONTENDER.test(kind) ? "contender" : "judge");
  const stale = driver < (state.driver?.n ?? 0);
  const made = { queued, role, grant: state.grants, stale, requests: { sent: 0, unbilled: 0 } };
  state.notes.delete(skipNoteId(queued.task));
  state.tries.set(queued.task, [...(state.tries.get(queued.task) ?? []), made]);
  for (const record of state.orphaned.splice(0)) addToTry(state, record);
}

function goOn(state: RunState, record: RecordOf<"decision" | "resumed">): void {
  state.terms = record.terms;
  state.grants += 1;
  for (const key of record.outdated ?? []) state.outdated.add(key);
  if (record.type === "resumed") state.resumptions = record.n;
  else {
    const question = state.waiting;
    if (question && "about" in question) state.replies.set(question.about, { question, reply: record.reply });
    state.waiting = undefined;
    state.pauses = record.n;
  }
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
      state.noted.set(record.id, (record.revision ?? 0) + 1);
      break;
    case "pause":
      break;
    case "waiting":
      state.waiting = record;
      state.pauses = record.n;
      break;
    case "decision":
    case "resumed":
      goOn(state, record);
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

/** Whether the run has nothing to do until a person acts, or for good. */
export function isAtRest(state: RunState): boolean {
  return state.finished !== undefined || state.waiting !== undefined;
}

/** Of the note which says that a task was given up. It holds until the task is asked for again. */
export const skipNoteId = (task: string): string => `${task}-skipped`;

/** The record that asks the run's driver to pause. It is spent once the run is taken up again. */
export const pauseRequest = ({ grants }: RunState): Entry => ({ type: "pause", n: grants + 1 });

/** For each task, its last try that gave a usable result. */
export const answeredTries = ({ tries }: RunState): Try[] =>
  [...tries.values()].flatMap((ofTask) => ofTask.findLast(({ outcome }) => outcome?.status === "ok") ?? []);

export const completedReport = ({ finished }: RunState): Report | undefined =>
  finished?.status === "completed" ? finished.result : undefined;
