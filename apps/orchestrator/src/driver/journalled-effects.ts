import { setImmediate } from "node:timers/promises";
import {
  type Cap,
  type Entry,
  FORMATS,
  keyOf,
  Note,
  type Pause,
  type PersonQuestion,
  type Reply,
  type RunState,
  skipNoteId,
  spendOf,
  type Try,
} from "@ideasmith/protocol";
import {
  type PriceList,
  required,
  seatOf,
  sum,
  TASKS,
  type TaskKind,
  type TaskOutput,
  worstCaseUsd,
} from "@ideasmith/rubrics";
import type { LiveRun, TaskQueue } from "@ideasmith/runtime";
import { type Effects, never, type Task } from "../effects.ts";
import { unpricedError } from "../plan.ts";
import { type Commitment, capToFinish, committedIn, objectionTo } from "./budget.ts";
import { nextAttempt, pauseAfter } from "./next-try.ts";
import { estimateRun } from "./redo.ts";
import { findReply, Step } from "./stored-steps.ts";

type Queued = Extract<Entry, { type: "queued" }>;

/** A machine's effects on a real run: recorded results first, and new tries only within the cap. */
export class JournalledEffects implements Effects {
  readonly #run: LiveRun;
  readonly #queue: TaskQueue;
  readonly #priceOf: PriceList;
  readonly #onPause: (pause: Pause) => void;
  /** By key, the tries that are on their way into the journal, or with the agents. */
  readonly #inHand = new Map<string, Queued>();
  readonly #driver: number | undefined;
  #halted = false;

  constructor(run: LiveRun, queue: TaskQueue, priceOf: PriceList, onPause: (pause: Pause) => void) {
    this.#run = run;
    this.#queue = queue;
    this.#priceOf = priceOf;
    this.#onPause = onPause;
    this.#driver = run.state.driver?.n;
  }

  get state(): RunState {
    return this.#run.state;
  }

  async perform<Kind extends TaskKind, Fallback = never>(
    id: string,
    task: Task<Kind, Fallback>,
  ): Promise<TaskOutput<Kind> | Fallback> {
    const step = new Step(id, task);
    for (;;) {
      const settled = step.settledIn(this.state);
      if (settled) return settled.value;
      const tries = this.state.tries.get(id) ?? [];
      const last = tries.at(-1);
      if (last && !last.outcome) {
        await this.#await(last, step);
        continue;
      }
      // Recorded steps replay without I/O. So by the next turn of the event loop, any that pauses the run has been met.
      await setImmediate();
      const failed = tries.filter((made) => made.outcome?.status !== "ok" && step.fits(made));
      const pause = pauseAfter(id, failed, this.state.grants);
      if (!pause) await this.#reserve(step, Math.max(0, ...tries.map(({ queued }) => queued.try)) + 1, failed);
      else if (pause.reason !== "failed" || task.fallback === undefined) return this.pause(pause);
      // Later steps will rest on the fallback, so a resumed run must not try again.
      else await this.note(skipNoteId(id), { kind: "skipped", task: task.kind, problem: pause.message });
    }
  }

  async note(id: string, note: Note): Promise<void> {
    const stored = this.state.notes.get(id);
    if (stored && JSON.stringify(stored) === JSON.stringify(Note.parse(note))) return;
    await this.#run.record({ type: "note", id, revision: this.state.noted.get(id), note });
  }

  async consult(question: PersonQuestion): Promise<Reply> {
    return findReply(this.state, question) ?? this.pause(question);
  }

  pause(pause: Pause): Promise<never> {
    this.halt();
    this.#onPause(pause);
    return never();
  }

  /** No further try is started. Those already queued go on. */
  halt(): void {
    this.#halted = true;
  }

  /** Whether no call and no lookup is in flight, or on its way there. */
  isSettled(): boolean {
    return [...this.#inHand.values()].every(({ task, try: n }) =>
      this.state.tries.get(task)?.some(({ queued, outcome }) => queued.try === n && outcome),
    );
  }

  #committed(): Commitment {
    const unrecorded = [...this.#inHand].filter(([key]) => !this.state.keys.has(key));
    const { calls, usd } = committedIn(this.state);
    return { calls: calls + unrecorded.length, usd: usd + sum(unrecorded.map(([, { worstUsd }]) => worstUsd)) };
  }

  get #cap(): Cap {
    return required(this.state.terms?.cap ?? undefined, "the run's cap");
  }

  /** A try from before the run was last taken up had its room under another cap, so it is closed and made anew. */
  async #await(made: Try, step: Step<TaskKind, unknown>): Promise<void> {
    const { kind, attempt, task, try: n } = made.queued;
    const withdrawn = !step.fits(made) || (attempt !== null && (made.stale || made.grant !== this.state.grants));
    const address = { runId: this.state.id, role: made.role, task, try: n };
    this.#inHand.set(keyOf(made.queued), made.queued);
    await this.#queue.put(address, { format: FORMATS.queuedTask, kind, input: step.input, attempt, withdrawn });
    await this.#run.until(() => made.outcome);
    this.#inHand.delete(keyOf(made.queued));
  }

  /** Records the task's next try, once the budget has room for its worst case. */
  async #reserve({ id, task, hash, input }: Step<TaskKind, unknown>, n: number, failed: Try[]): Promise<void> {
    const { kind, stage } = task;
    const { role, label } = TASKS[kind];
    const aTry = { type: "queued", task: id, try: n, kind, role, stage, label, hash, driver: this.#driver } as const;
    if (role === "research")
      return this.#halted ? never() : this.#run.record({ ...aTry, attempt: null, price: null, worstUsd: 0 });

    const { casting } = required(this.state.terms, "the run's terms");
    const attempt = nextAttempt(casting[seatOf(task)], failed, this.state.grants);
    const price = this.#priceOf(attempt.choice.model);
    if (!price && this.#cap.maxUsd !== null) {
      const { message, hint = "" } = unpricedError(attempt.choice.model).problem;
      return this.pause({ reason: "blocked", message, hint });
    }
    const worstUsd = price ? worstCaseUsd([input, attempt.repair], attempt.maxTokens, price) : 0;
    const queued: Queued = { ...aTry, attempt, price, worstUsd };

    // Looking and reserving are one synchronous step, so two tasks cannot both take the last of the budget.
    const { objection } = await this.#run.until(({ keys }) => {
      // A driver that was frozen, and has not yet seen that it was replaced, may have queued this very try.
      if (keys.has(keyOf(queued))) return { objection: undefined };
      if (this.#halted) return false;
      const objection = objectionTo(worstUsd, this.#committed(), this.#cap);
      if (!objection) this.#inHand.set(keyOf(queued), queued);
      return (!objection || this.isSettled()) && { objection };
    });
    if (!objection) return this.#run.record(queued);

    const estimate = estimateRun(this.state, casting, this.#priceOf);
    const { broken: calls, reservedUsd: usd = 0 } = spendOf(this.state);
    const enough = capToFinish(worstUsd, this.#committed(), { calls, usd }, this.#cap, estimate);
    return this.pause({ reason: "cap", message: objection, estimate, enough });
  }
}
