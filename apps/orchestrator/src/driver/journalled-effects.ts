import { createHash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import {
  type Cap,
  type Entry,
  FORMAT,
  keyOf,
  MEND_THE_LINE,
  type Note,
  type Pause,
  type Reply,
  type RunState,
  spendOf,
  TASKS,
  type TaskKind,
  type TaskOutput,
  type Try,
} from "@ideasmith/protocol";
import { estimateCost, type PriceList, required, sum, worstCaseUsd } from "@ideasmith/rubrics";
import type { LiveRun, TaskQueue } from "@ideasmith/runtime";
import type { Effects, Question, Task } from "../effects.ts";
import { unpricedError } from "../plan.ts";
import { type Commitment, capToFinish, committedIn, objectionTo } from "./budget.ts";
import { nextAttempt, pauseAfter } from "./next-try.ts";

type Queued = Extract<Entry, { type: "queued" }>;

const never = (): Promise<never> => new Promise(() => {});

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
    const { kind, fallback } = task;
    const input = TASKS[kind].input.parse(task.input);
    const hash = createHash("sha256")
      .update(JSON.stringify([kind, input]))
      .digest("hex")
      .slice(0, 16);

    for (;;) {
      const tries = this.state.tries.get(id) ?? [];
      const made = tries.find(({ outcome }) => outcome?.status === "ok") ?? tries.at(-1);
      if (made && made.queued.hash !== hash) return this.#refuse(id);
      if (made?.outcome?.status === "ok") return TASKS[kind].output.parse(made.outcome.output) as TaskOutput<Kind>;
      if (fallback !== undefined && this.state.notes.has(`${id}-skipped`)) return fallback;
      if (made && !made.outcome) {
        await this.#await(made, input);
        continue;
      }
      // Recorded steps replay without I/O. So by the next turn of the event loop, any that no longer fits has been met.
      await setImmediate();
      const pause = pauseAfter(id, tries, this.state.grants);
      if (!pause) await this.#reserve(id, task, hash, tries);
      else if (pause.reason !== "failed" || fallback === undefined) return this.#pause(pause);
      // Later steps will rest on the fallback, so a resumed run must not try again.
      else await this.note(`${id}-skipped`, { kind: "skipped", task: kind, problem: pause.message });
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
  async #await(made: Try, input: unknown): Promise<void> {
    const { kind, attempt, task, try: n } = made.queued;
    const withdrawn = attempt !== null && (made.stale || made.grant !== this.state.grants);
    const address = { runId: this.state.id, role: TASKS[kind].role, task, try: n };
    this.#inHand.set(keyOf(made.queued), made.queued);
    await this.#queue.put(address, { format: FORMAT, kind, input, attempt, withdrawn });
    await this.#run.until(() => made.outcome);
    this.#inHand.delete(keyOf(made.queued));
  }

  /** Records the task's next try, once the budget has room for its worst case. */
  async #reserve(id: string, task: Task<TaskKind, unknown>, hash: string, failed: Try[]): Promise<void> {
    const { kind } = task;
    const { role } = TASKS[kind];
    const n = Math.max(0, ...failed.map(({ queued }) => queued.try)) + 1;
    const aTry = { type: "queued", task: id, try: n, kind, hash, driver: this.#driver } as const;
    if (role === "research")
      return this.#halted ? never() : this.#run.record({ ...aTry, attempt: null, price: null, worstUsd: 0 });

    const { casting } = required(this.state.terms, "the run's terms");
    const attempt = nextAttempt(casting[task.seat ?? role], failed, this.state.grants);
    const price = this.#priceOf(attempt.choice.model);
    if (!price && this.#cap.maxUsd !== null) {
      const { message, hint = "" } = unpricedError(attempt.choice.model);
      return this.#pause({ reason: "blocked", message, hint });
    }
    const worstUsd = price ? worstCaseUsd([task.input, attempt.repair], attempt.maxTokens, price) : 0;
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

    const estimate = estimateCost(required(this.state.requested, "the request").request, casting, this.#priceOf);
    const { broken: calls, reservedUsd: usd = 0 } = spendOf(this.state);
    const enough = capToFinish(worstUsd, this.#committed(), { calls, usd }, this.#cap, estimate);
    return this.#pause({ reason: "cap", message: objection, estimate, enough });
  }

  #refuse(id: string): Promise<never> {
    const [damaged] = this.state.damage;
    if (damaged) {
      const message = `${damaged} is damaged, and the step ${id} no longer fits what came before it.`;
      const hint = `${MEND_THE_LINE} Then resume. \`show\` still opens the run.`;
      return this.#pause({ reason: "incompatible", message, hint });
    }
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
