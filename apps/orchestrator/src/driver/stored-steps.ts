import { createHash } from "node:crypto";
import {
  type Outcome,
  type PersonQuestion,
  type Reply,
  type RunState,
  skipNoteId,
  type Try,
} from "@ideasmith/protocol";
import { TASKS, type TaskKind, type TaskOutput } from "@ideasmith/rubrics";
import type { Task } from "../effects.ts";
import { toFormat1Input } from "./format-1-inputs.ts";

const hashInput = (kind: string, input: object): string =>
  createHash("sha256")
    .update(JSON.stringify([kind, input]))
    .digest("hex")
    .slice(0, 16);

/** A step as today's plan asks for it, and what the journal holds of it. */
export class Step<Kind extends TaskKind, Fallback> {
  readonly input: object;
  readonly hash: string;
  #earlyHash: string | undefined;

  constructor(
    readonly id: string,
    readonly task: Task<Kind, Fallback>,
  ) {
    this.input = TASKS[task.kind].input.parse(task.input);
    this.hash = hashInput(task.kind, this.input);
  }

  /** Whether the try was made for this same input. */
  fits({ queued: { hash } }: Try): boolean {
    if (hash === this.hash) return true;
    this.#earlyHash ??= hashInput(this.task.kind, toFormat1Input(this.task.kind, this.input));
    return hash === this.#earlyHash;
  }

  outputOf(outcome: Outcome | undefined): TaskOutput<Kind> | undefined {
    if (outcome?.status !== "ok") return undefined;
    return TASKS[this.task.kind].output.safeParse(outcome.output).data as TaskOutput<Kind> | undefined;
  }

  /** What the step gives with no new call, if anything. `made` is the try that it comes from. */
  settledIn({ tries, notes }: RunState): { value: TaskOutput<Kind> | Fallback; made?: Try } | undefined {
    const { known, fallback } = this.task;
    const own = tries.get(this.id) ?? [];
    for (const made of own) {
      const value = made.outcome?.status === "ok" && this.fits(made) ? this.outputOf(made.outcome) : undefined;
      if (value) return { value, made };
    }
    if (known) return { value: known };
    const last = own.at(-1);
    const isSkipped = fallback !== undefined && notes.has(skipNoteId(this.id)) && (!last || this.fits(last));
    return isSkipped ? { value: fallback } : undefined;
  }
}

/** What a person has said to this question. A pick holds only while the idea that they picked is still on offer. */
export function findReply({ replies }: RunState, question: PersonQuestion): Reply | undefined {
  const { question: asked, reply } = replies.get(question.about) ?? {};
  if (asked?.reason !== question.reason) return undefined;
  if (!reply?.pick || asked.reason !== "several" || question.reason !== "several") return reply;
  const picked = asked.ideas[reply.pick - 1] ?? "";
  const pick = question.ideas[reply.pick - 1] === picked ? reply.pick : question.ideas.indexOf(picked) + 1;
  return pick > 0 ? { ...reply, pick } : undefined;
}
