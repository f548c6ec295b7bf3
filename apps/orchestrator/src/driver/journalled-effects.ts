import { createHash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import {
  type Cap,
  type Entry,
  FORMAT,
  keyOf,
  type Note,
  type Pause,
  type Reply,
  type RunState,
  TASKS,
  type TaskKind,
  type TaskOutput,
  type Try,
  triesOf,
} from "@ideasmith/protocol";
import { estimateOf, maxTokensAt, type PriceList, present, worstCaseUsd } from "@ideasmith/rubrics";
import type { LiveRun, TaskQueue } from "@ideasmith/runtime";
import type { Effects, Question, Task } from "../effects.ts";
import { type Commitment, capToFinish, committedIn, objectionTo } from "./budget.ts";
import { nextTry } from "./next-try.ts";

type Queued = Extract<Entry, { type: "queued" }>;

const never = (): Promise<never> => new Promise(() => {});

/** A machine's effects on a real run: recorded results first, and new tries only within the cap. */
export class JournalledEffects implements Effects {
  readonly #run: LiveRun;
  readonly #queue: TaskQueue;
  readonly #priceOf: PriceList;
  readonly #onPause: (pause: Pause) => void;
  /** Tries that have their share of the budget, and are on their way into the journal. */
  readonly #reserved = new Set<Queued>();
  #halted = false;

  constructor(run: LiveRun, queue: TaskQueue, priceOf: PriceList, onPause: (pause: Pause) => void) {
    this.#run = run;
    this.#queue = queue;
    this.#priceOf = priceOf;
    this.#onPause = onPause;
  }

  get state(): RunState {
    return this.#run.state;
  }

  async perform<Kind extends TaskKind>(id: string, task: Task<Kind>): Promise<TaskOutput<Kind>> {
    const { kind } = task;
    const input = TASKS[kind].input.parse(task.input);
    const hash = createHash("sha256")
      .update(JSON.stringify([kind, input]))
      .digest("hex")
      .slice(0, 16);

    for (;;) {
      const tries = this.state.tries.get(id) ?? [];
      const last = tries.at(-1);
      if (last && last.queued.hash !== hash) return this.#refuse(id);
      if (last?.outcome?.status === "ok") return TASKS[kind].output.parse(last.outcome.output) as TaskOutput<Kind>;
      if (last && !last.outcome) {
        const { attempt, try: n } = last.queued;
        const address = { runId: this.state.id, role: TASKS[kind].role, task: id, try: n };
        await this.#queue.put(address, { format: FORMAT, kind, input, attempt });
        await this.#run.until(() => last.outcome);
      } else {
        await this.#reserve(id, task, hash, tries);
      }
    }
  }

  async note<Noted extends Note>(id: string, note: Noted): Promise<Noted> {
    await this.#run.record({ type: "note", id, note });
    return this.state.notes.get(id) as Noted;
  }

  async consult(question: Question): Promise<Reply> {
    return this.state.replies.get(question.about) ?? this.#pause(question);
  }

  /** No further try is started. Those already queued go on. */
  halt(): void {
    this.#halted = true;
  }

  /** Whether no call and no lookup is in flight. */
  isSettled(): boolean {
    return this.#committed().open === 0 && triesOf(this.state).every(({ outcome }) => outcome);
  }

  #committed(): Commitment {
    const total = committedIn(this.state);
    for (const queued of this.#reserved) {
      if (this.state.keys.has(keyOf(queued))) continue;
      total.calls += 1;
      total.open += 1;
      total.usd += queued.worstUsd;
    }
    return total;
  }

  get #cap(): Cap {
    return present(this.state.terms?.cap ?? undefined, "the run's cap");
  }

  /** Records the task's next try, once the budget has room for its worst case. */
  async #reserve(id: string, task: Task<TaskKind>, hash: string, failed: Try[]): Promise<void> {
    // Recorded steps replay without I/O. So by the next turn of the event loop, any that no longer fits has been met.
    await setImmediate();
    const next = nextTry(id, failed, this.state.grants);
    if ("pause" in next) return this.#pause(next.pause);

    const { kind } = task;
    const { role } = TASKS[kind];
    const aTry = { type: "queued", task: id, try: failed.length + 1, kind, hash } as const;
    if (role === "research")
      return this.#halted ? never() : this.#run.record({ ...aTry, attempt: null, price: null, worstUsd: 0 });

    const { casting } = present(this.state.terms, "the run's terms");
    const choice = casting[task.seat ?? role];
    const attempt = { choice, maxTokens: maxTokensAt(choice.effort), ...next };
    const price = this.#priceOf(choice.model);
    const worstUsd = price ? worstCaseUsd([task.input, attempt.repair], attempt.maxTokens, price) : 0;
    const queued: Queued = { ...aTry, attempt, price, worstUsd };

    // Looking and reserving are one synchronous step, so two tasks cannot both take the last of the budget.
    const { objection } = await this.#run.until(({ keys }) => {
      // A driver that was frozen, and has not yet seen that it was replaced, may have queued this very try.
      if (keys.has(keyOf(queued))) return { objection: undefined };
      if (this.#halted) return false;
      const committed = this.#committed();
      const objection = objectionTo(worstUsd, committed, this.#cap);
      if (!objection) this.#reserved.add(queued);
      return (!objection || committed.open === 0) && { objection };
    });
    if (objection) {
      const estimate = estimateOf(present(this.state.requested, "the request").request, casting, this.#priceOf);
      const enough = capToFinish(worstUsd, this.#committed(), this.#cap, estimate);
      return this.#pause({ reason: "cap", message: objection, estimate, enough });
    }
    await this.#run.record(queued);
    this.#reserved.delete(queued);
  }

  #refuse(id: string): Promise<never> {
    return this.#pause({
      reason: "incompatible",
      message: `This run cannot be resumed: its step ${id} was recorded for another input than this version gives it.`,
      hint: "Resume it with the version of Ideasmith that started it, or start a new run. `show` still opens it.",
    });
  }

  #pause(pause: Pause): Promise<never> {
    this.halt();
    this.#onPause(pause);
    return never();
  }
}
