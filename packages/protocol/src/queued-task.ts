import { z } from "zod";
import { FORMATS, parseStored } from "./format.ts";
import { Id, Ordinal } from "./ids.ts";
import { Usage } from "./spend.ts";
import { ModelChoice, Role } from "./terms.ts";

/** How one try at a task is to be made. */
export const Attempt = z.object({
  choice: ModelChoice,
  /** The most output that the budget has reserved for, thinking included. */
  maxTokens: z.int().min(1),
  /** What was wrong with the last reply. */
  repair: z.object({ problem: z.string(), reply: z.string(), cutPrompt: z.boolean().optional() }).nullable(),
  /** Whether a reply that is over its word limit, or has another flaw that leaves it usable, is sent back. Otherwise it is kept. */
  holdToLimit: z.boolean(),
});
export type Attempt = z.infer<typeof Attempt>;

/** Which try a task is for, and so where its result goes. */
export const TryAddress = z.object({ runId: Id, role: Role, task: Id, try: Ordinal });
export type TryAddress = z.infer<typeof TryAddress>;

/** One try on its way to an agent: at most one paid call. Research calls no model, and has no `attempt`. */
export const QueuedTask = z.object({
  format: z.int().min(1).max(FORMATS.queuedTask),
  kind: Id,
  input: z.unknown(),
  attempt: Attempt.nullable(),
  /** The try was queued under terms that no longer hold. It is to be closed, and not made. */
  withdrawn: z.boolean().optional(),
});
export type QueuedTask = z.infer<typeof QueuedTask>;

export const parseQueuedTask = (value: unknown): QueuedTask => parseStored("queuedTask", QueuedTask, value, "The task");

/** `usage` is null where the server reported none. */
const paid = { model: z.string(), usage: Usage.nullable() };

const Failure = z.discriminatedUnion("status", [
  z.object({
    status: z.literal("invalid"),
    problem: z.string(),
    reply: z.string(),
    overLimit: z.boolean(),
    cutOff: z.boolean().optional(),
    /** The server seems to have read only a part of the prompt. */
    cutPrompt: z.boolean().optional(),
    ...paid,
  }),
  z.object({ status: z.literal("broken"), problem: z.string(), model: z.string() }),
  // Its process ended, or its task was withdrawn. The try's records say whether a request had gone out.
  z.object({ status: z.literal("lost"), problem: z.string() }),
  // Nothing will work until a person acts. It has `usage` only if it took a reply to find that out.
  z.object({ status: z.literal("blocked"), problem: z.string(), hint: z.string(), usage: Usage.optional() }),
]);
export type Failure = z.infer<typeof Failure>;

export const Outcome = z.discriminatedUnion("status", [
  z.object({ status: z.literal("ok"), output: z.unknown(), ...paid }),
  Failure,
]);
export type Outcome<Output = unknown> = { status: "ok"; output: Output; model: string; usage: Usage | null } | Failure;

/** Keeps a try's requests on record. One that is not known to be unbilled counts as the try's call. */
export interface Meter {
  /** A request may leave once this resolves. It rejects if the try has had its call, or the run is over. */
  beforeRequest(): Promise<void>;
  /** The last request got an error status, or never left. */
  unbilled(): Promise<void>;
}
