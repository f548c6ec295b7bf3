import type { Role } from "@ideasmith/protocol";
import type { KindOf, TaskInput, TaskKind, TaskOutput } from "@ideasmith/rubrics";
import type { z } from "zod";

/** One thing to ask a model, and how to read its reply. */
export interface Question<Reply, Output> {
  instructions: string;
  /** Material that is the same in every call of this kind in a run. */
  briefing: string[];
  material: string[];
  /** Set where a run asks this again later. If all its calls start at once, a cache only adds to their cost. */
  cache?: boolean;
  schema: z.ZodType<Reply>;
  limit?: { words: number; of(reply: NoInfer<Reply>): string };
  /** What else is worth one repair, like a text over its limit. After that the reply is kept as it is. */
  flaws?(reply: NoInfer<Reply>): string[];
  /** Turns pointers into the text they point to. Without it, the reply is the output. */
  resolve?(reply: Reply): Output;
}

export type QuestionFor<Kind extends TaskKind> = (input: TaskInput<Kind>) => Question<unknown, TaskOutput<Kind>>;

/** Gives `resolve` the type of the schema. A question needs it unless the reply is already the output. */
export function question<Reply, Output>(
  parts: Question<Reply, Output> & { resolve: unknown },
): Question<unknown, Output>;
export function question<Output>(parts: Question<Output, Output>): Question<unknown, Output>;
export function question(parts: Question<unknown, unknown>): Question<unknown, unknown> {
  return parts;
}

/** An agent that asks a model: a question for each kind of task that its role takes. */
export type Questions<R extends Role> = { [Kind in KindOf<R>]: QuestionFor<Kind> };
