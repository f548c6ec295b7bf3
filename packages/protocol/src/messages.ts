import { z } from "zod";
import { describeIssues, messageOf } from "./errors.ts";
import { Answer } from "./forge/request.ts";
import { MessageFormat } from "./format.ts";
import { Id, Ordinal } from "./ids.ts";
import { JOB_SCHEMAS, JobInput, JobRequest } from "./jobs.ts";
import { Estimate } from "./spend.ts";
import { Cap, CapOptions, ModelChoices, RunOptions } from "./terms.ts";
import { Lines } from "./typed.ts";

const options = { format: MessageFormat, ...RunOptions.shape };

/** What a person may say to a question from intake. */
export const Reply = z.object({
  answer: Answer.optional(),
  pick: Ordinal.optional(),
  force: z.boolean().optional(),
});
export type Reply = z.infer<typeof Reply>;

/** Takes a stopped run further. With `waiting`, it counts only while that pause is still open. */
export const ResumeRequest = z.strictObject({ waiting: Ordinal.optional(), ...Reply.shape, ...CapOptions.shape });
export type ResumeRequest = z.infer<typeof ResumeRequest>;

/** Lets a waiting run go on. Of several that name one `waiting`, the first counts. */
export const Decision = z.strictObject({
  kind: z.literal("decide"),
  id: Id,
  waiting: Ordinal,
  ...Reply.shape,
  ...options,
});
export type Decision = z.infer<typeof Decision>;

/** Takes up a run that was interrupted, and so waits for nothing. */
export const Resumption = z.strictObject({ kind: z.literal("resume"), id: Id, ...options });
export type Resumption = z.infer<typeof Resumption>;

/** A pause lets the calls in flight finish, and the run then waits. A cancellation ends it for good. */
const Stop = z.strictObject({ kind: z.enum(["pause", "cancel"]), id: Id, format: MessageFormat });

export const Message = z.discriminatedUnion(
  "kind",
  [...JobInput.options, Decision, Resumption, Stop],
  `must be ${Object.keys(JOB_SCHEMAS).join(", ")}, decide, resume, pause or cancel`,
);
export type Message = z.infer<typeof Message>;

export const isJobInput = <Some extends Message>(message: Some): message is Some & JobInput =>
  message.kind in JOB_SCHEMAS;

export const isStop = ({ kind }: Message): boolean => kind === "pause" || kind === "cancel";

/** What a published body is, or why it is refused and under which id that could be said. */
export type Published = { message: Message } | { problem: string; id: string | undefined };

/** A body is a JSON object, whose kind defaults to "forge", or else plain text: an idea to forge. */
export function readPublished(body: string): Published {
  let fields: { id?: unknown; [field: string]: unknown } = { idea: body };
  try {
    if (/^\s*(\{|\[\s*[{"\]])/.test(body)) fields = JSON.parse(body);
  } catch (error) {
    return { problem: `The message is not valid JSON: ${messageOf(error)}`, id: undefined };
  }
  if (Array.isArray(fields)) return { problem: "A message is one object, not a list.", id: undefined };
  const parsed = Message.safeParse({ kind: "forge", ...fields });
  if (parsed.success) return { message: parsed.data };
  return { problem: `The message is not valid: ${describeIssues(parsed.error)}.`, id: Id.safeParse(fields.id).data };
}

/** A message that can lead to spending. */
export const Proposal = z.discriminatedUnion("kind", [...JobInput.options, Decision, Resumption]);
export type Proposal = z.infer<typeof Proposal>;

/** Stored results that today's plan cannot use, so that their steps are asked again. */
export const Redo = z.object({
  /** The keys of their `queued` records. */
  tries: Lines,
  steps: z.array(z.object({ label: z.string(), count: z.int() })),
  calls: z.int(),
  /** What those calls cost the first time. */
  usd: z.number().nullable(),
});
export type Redo = z.infer<typeof Redo>;

/** What a proposal would set going, if it were given the go-ahead. */
export const Plan = z.object({
  request: JobRequest,
  casting: ModelChoices,
  cap: Cap,
  estimate: Estimate,
  redo: Redo.optional(),
});
export type Plan = z.infer<typeof Plan>;
