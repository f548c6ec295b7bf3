import { z } from "zod";
import { DiagnosisReport } from "./diagnosis/report.ts";
import { ScoredIdea } from "./discovery/idea.ts";
import { DiscoveryReport } from "./discovery/report.ts";
import { Control, Trial } from "./eval/report.ts";
import { Assessment, Translation } from "./forge/assessment.ts";
import { BracketMatch, Contender, Match, Verdict } from "./forge/match.ts";
import { FORMATS, parseStored } from "./format.ts";
import { Id, Ordinal } from "./ids.ts";
import { JobRequest, Report } from "./jobs.ts";
import { Reply } from "./messages.ts";
import { Attempt, Outcome } from "./queued-task.ts";
import { Estimate, Price } from "./spend.ts";
import { Cap, Role, Terms } from "./terms.ts";
import { Lines } from "./typed.ts";

/** What code decided along the way. */
export const Note = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("assessed"),
    name: z.string(),
    assessment: Assessment,
    translation: Translation.optional(),
  }),
  z.object({
    kind: z.literal("draw"),
    name: z.string(),
    contenders: z.array(Contender),
    bracket: z.array(BracketMatch),
  }),
  z.object({ kind: z.literal("verdict"), match: z.int(), verdict: Verdict }),
  z.object({ kind: z.literal("match"), match: Match }),
  z.object({ kind: z.literal("routes"), ideas: z.array(ScoredIdea) }),
  z.object({ kind: z.literal("discovered"), report: DiscoveryReport }),
  z.object({ kind: z.literal("diagnosed"), report: DiagnosisReport }),
  z.object({ kind: z.literal("controls"), controls: z.array(Control) }),
  z.object({ kind: z.literal("trial"), place: z.int(), trial: Trial }),
  // A step that the result can do without, and that gave no usable reply.
  z.object({ kind: z.literal("skipped"), task: Id, problem: z.string() }),
]);
export type Note = z.infer<typeof Note>;

const stamp = { format: z.literal(FORMATS.journal), at: z.iso.datetime() };
const aTry = { task: Id, try: Ordinal };
/** `outdated` holds the keys of the tries that the go-ahead said would be asked again. */
const goOn = { n: Ordinal, terms: Terms, outdated: Lines.optional() };
const waiting = { type: z.literal("waiting"), ...stamp, n: Ordinal, message: z.string() };

/** Why a run needs a person. `about` names the question, so that its answer is found again on resuming. */
const Waiting = z.discriminatedUnion("reason", [
  z.object({ ...waiting, reason: z.literal("go-ahead"), estimate: Estimate }),
  z.object({ ...waiting, reason: z.literal("paused") }),
  // `enough` is a cap under which the run should finish.
  z.object({ ...waiting, reason: z.literal("cap"), estimate: Estimate, enough: Cap }),
  z.object({ ...waiting, reason: z.literal("vague"), about: Id, questions: Lines }),
  z.object({ ...waiting, reason: z.literal("several"), about: Id, ideas: Lines }),
  z.object({ ...waiting, reason: z.enum(["blocked", "failed", "incompatible"]), hint: z.string() }),
]);

const finished = { type: z.literal("finished"), ...stamp };
const Finished = z.discriminatedUnion("status", [
  z.object({ ...finished, status: z.literal("completed"), result: Report }),
  z.object({ ...finished, status: z.enum(["cancelled", "rejected"]), reason: z.string() }),
]);

export const RunRecord = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("requested"),
    ...stamp,
    runId: Id,
    request: JobRequest,
    terms: Terms,
    attended: z.boolean(),
  }),
  z.object({ type: z.literal("driver"), ...stamp, n: Ordinal, holder: Id }),
  z.object({
    type: z.literal("queued"),
    ...stamp,
    ...aTry,
    /** Any name, since a later plan may no longer have this kind of task. */
    kind: Id,
    role: Role.optional(),
    /** The part of the run that asked for it, such as `match-2`, and what it does, in words for a person. */
    stage: Id.optional(),
    label: z.string().optional(),
    hash: z.string(),
    attempt: Attempt.nullable(),
    price: Price.nullable(),
    worstUsd: z.number(),
    /** The number of the driver that found room for it under the cap. */
    driver: Ordinal.optional(),
  }),
  // The try's nth request. `by` tells two agents' records apart, so that only one of them sends it.
  z.object({ type: z.literal("sent"), ...stamp, ...aTry, role: Role, n: Ordinal, by: Id }),
  z.object({ type: z.literal("unbilled"), ...stamp, ...aTry, role: Role, n: Ordinal }),
  z.object({ type: z.literal("result"), ...stamp, ...aTry, role: Role, outcome: Outcome, ms: z.number() }),
  // A revision replaces the note where a later plan has decided otherwise.
  z.object({ type: z.literal("note"), ...stamp, id: Id, revision: Ordinal.optional(), note: Note }),
  z.object({ type: z.literal("pause"), ...stamp, n: Ordinal }),
  Waiting,
  z.object({ type: z.literal("decision"), ...stamp, ...goOn, reply: Reply }),
  z.object({ type: z.literal("resumed"), ...stamp, ...goOn }),
  Finished,
]);
export type RunRecord = z.infer<typeof RunRecord>;
export type RecordOf<Type extends RunRecord["type"]> = Extract<RunRecord, { type: Type }>;

type Without<Union, Key extends PropertyKey> = Union extends unknown ? Omit<Union, Key> : never;

/** A record before a journal has stamped it. */
export type Entry = Without<RunRecord, keyof typeof stamp>;
export type Pause = Without<RecordOf<"waiting">, keyof typeof stamp | "type" | "n">;

export type PersonQuestion = Extract<Pause, { about: string }>;

export function stamped(entry: Entry, now: Date): RunRecord {
  return RunRecord.parse({ ...entry, format: FORMATS.journal, at: now.toISOString() });
}

export function resultKey({ role, task, try: n }: { role: Role; task: string; try: number }): string {
  return `result.${role}.${task}.${n}`;
}

/** A record's place in its run. A journal keeps the first record for each key. */
export function keyOf(entry: Entry): string {
  switch (entry.type) {
    case "requested":
    case "finished":
      return entry.type;
    case "queued":
      return `queued.${entry.task}.${entry.try}`;
    case "result":
      return resultKey(entry);
    // These lie under the try's result, since a broker lets an agent write nowhere else.
    case "sent":
    case "unbilled":
      return `${resultKey(entry)}.${entry.type}.${entry.n}`;
    case "note":
      return entry.revision ? `note.${entry.id}.${entry.revision}` : `note.${entry.id}`;
    case "driver":
    case "pause":
    case "waiting":
    case "decision":
    case "resumed":
      return `${entry.type}.${entry.n}`;
  }
}

/** `source` says where the record lies. */
export const parseRecord = (value: unknown, source: string): RunRecord =>
  parseStored("journal", RunRecord, value, source);
