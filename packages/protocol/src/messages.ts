import { z } from "zod";
import { describeIssues, messageOf } from "./errors.ts";
import { Answer } from "./forge/request.ts";
import { Id, Ordinal } from "./ids.ts";
import { JobRequest } from "./jobs.ts";
import { Estimate } from "./spend.ts";
import { Format, RunOptions, Submission } from "./submissions.ts";
import { Cap, ModelChoices } from "./terms.ts";

const options = { format: Format, ...RunOptions.shape };

/** What a person may say to a question from intake. */
export const Reply = z.object({
  answer: Answer.optional(),
  pick: Ordinal.optional(),
  force: z.boolean().optional(),
});
export type Reply = z.infer<typeof Reply>;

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

export const Cancellation = z.strictObject({ kind: z.literal("cancel"), id: Id, format: Format });
export type Cancellation = z.infer<typeof Cancellation>;

export const Message = z.discriminatedUnion(
  "kind",
  [...Submission.options, Decision, Resumption, Cancellation],
  `must be ${Submission.options.map(({ shape }) => shape.kind.value).join(", ")}, decide, resume or cancel`,
);
export type Message = z.infer<typeof Message>;

export function isSubmission<Some extends Message>(message: Some): message is Some & Submission {
  return !["decide", "resume", "cancel"].includes(message.kind);
}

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
export const Proposal = z.discriminatedUnion("kind", [...Submission.options, Decision, Resumption]);
export type Proposal = z.infer<typeof Proposal>;

/** What a proposal would set going, if it were given the go-ahead. */
export const Plan = z.object({ request: JobRequest, casting: ModelChoices, cap: Cap, estimate: Estimate });
export type Plan = z.infer<typeof Plan>;
