import { z } from "zod";
import { describeIssues, messageOf } from "./errors.ts";
import { Answer, Axes, Constraints, ForgeRequest, Idea, Judging, Language, Mode } from "./forge/request.ts";
import { FORMAT } from "./format.ts";
import { Id, Ordinal } from "./ids.ts";
import { Estimate } from "./spend.ts";
import { Cap, CapWishes, Casting, ModelWishes } from "./terms.ts";

const format = z.literal(FORMAT, `must be ${FORMAT}, the only format that this version reads`).optional();
const wishes = { format, ...CapWishes.shape, ...ModelWishes.shape };
export type Wishes = CapWishes & ModelWishes;

/** Asks for a run. Either cap is the go-ahead; without one, the run waits for it. */
export const Submission = z.strictObject({
  kind: z.literal("forge"),
  id: Id.optional(),
  idea: Idea,
  mode: Mode.optional(),
  lite: z.boolean().optional(),
  full: z.boolean().optional(),
  judging: Judging.optional(),
  panel: z.boolean().optional(),
  force: z.boolean().optional(),
  constraint: z.union([Constraints.element, Constraints]).optional(),
  language: Language.optional(),
  axes: Axes.optional(),
  attended: z
    .boolean()
    .optional()
    .describe("The sender stays with the run: it gives the go-ahead, and writes the transcript."),
  ...wishes,
});
export type Submission = z.infer<typeof Submission>;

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
  ...wishes,
});
export type Decision = z.infer<typeof Decision>;

/** Takes up a run that was interrupted, and so waits for nothing. */
export const Resumption = z.strictObject({ kind: z.literal("resume"), id: Id, ...wishes });
export type Resumption = z.infer<typeof Resumption>;

export const Cancellation = z.strictObject({ kind: z.literal("cancel"), id: Id, format });
export type Cancellation = z.infer<typeof Cancellation>;

export const Message = z.discriminatedUnion(
  "kind",
  [Submission, Decision, Resumption, Cancellation],
  "must be forge, decide, resume or cancel",
);
export type Message = z.infer<typeof Message>;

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
export const Proposal = z.discriminatedUnion("kind", [Submission, Decision, Resumption]);
export type Proposal = z.infer<typeof Proposal>;

/** What a proposal would set going, if it were given the go-ahead. */
export const Plan = z.object({ request: ForgeRequest, casting: Casting, cap: Cap, estimate: Estimate });
export type Plan = z.infer<typeof Plan>;
