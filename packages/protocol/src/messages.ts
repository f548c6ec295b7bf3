import { z } from "zod";
import { Answer, Axes, Constraints, ForgeRequest, Idea, Judging, Language, Mode } from "./forge/request.ts";
import { Id, Ordinal } from "./ids.ts";
import { Estimate } from "./spend.ts";
import { Cap, CapWishes, Casting, ModelWishes } from "./terms.ts";

const wishes = { ...CapWishes.shape, ...ModelWishes.shape };
export type Wishes = CapWishes & ModelWishes;

/** Asks for a run. Either cap is the go-ahead; without one, the run waits for it. */
export const Submission = z.strictObject({
  kind: z.literal("forge"),
  id: Id.optional(),
  idea: Idea,
  mode: Mode.optional(),
  judging: Judging.optional(),
  panel: z.boolean().optional(),
  force: z.boolean().optional(),
  constraints: Constraints.optional(),
  language: Language.optional(),
  axes: Axes.optional(),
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

export const Cancellation = z.strictObject({ kind: z.literal("cancel"), id: Id });
export type Cancellation = z.infer<typeof Cancellation>;

export const Message = z.discriminatedUnion("kind", [Submission, Decision, Resumption, Cancellation]);
export type Message = z.infer<typeof Message>;

/** A message that can lead to spending. */
export const Proposal = z.discriminatedUnion("kind", [Submission, Decision, Resumption]);
export type Proposal = z.infer<typeof Proposal>;

/** What a proposal would set going, if it were given the go-ahead. */
export const Plan = z.object({ request: ForgeRequest, casting: Casting, cap: Cap, estimate: Estimate });
export type Plan = z.infer<typeof Plan>;
