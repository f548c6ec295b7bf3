import { randomBytes } from "node:crypto";
import { type CapWishes, InputError, messageOf, type Plan, spendOf } from "@ideasmith/protocol";
import { cutTo, sum } from "@ideasmith/rubrics";
import { type Cause, dollars, readSetup, type WatchState, writeWatchState } from "@ideasmith/workspace";
import { attend } from "../attend.ts";
import { type Ending, EXIT } from "../ending.ts";
import type { Usual } from "../launch.ts";
import type { Session } from "../session.ts";
import { sourcesFor } from "../sources.ts";
import { discoveryOf } from "./asking.ts";
import { feedCauses, scheduledCauses } from "./causes.ts";

type Run = WatchState["runs"][number];

export interface Outcome {
  runId: string | null;
  reason: string;
  exit: Ending["exit"];
}

/** The run's cap within what is left of the month, or why there is no room for it. */
function capWithin({ cap, estimate }: Plan, month: CapWishes, runs: readonly Run[], now: Date): CapWishes | string {
  const thisMonth = runs.filter(({ at }) => at.startsWith(now.toISOString().slice(0, 7)));
  const calls = (month.maxCalls ?? Number.POSITIVE_INFINITY) - sum(thisMonth.map((run) => run.calls));
  const usd = (month.maxUsd ?? Number.POSITIVE_INFINITY) - sum(thisMonth.map((run) => run.usd));
  if (!estimate.usd && month.maxCalls === undefined)
    return "a model has no known price, so the month needs a cap in calls: --monthly-calls";
  if (calls < Math.min(estimate.calls, cap.maxCalls))
    return `it may take ${estimate.calls} calls, and the month has ${calls} left`;
  if (estimate.usd && usd < Math.min(estimate.usd.high, cap.maxUsd ?? usd))
    return `it may cost ${dollars(estimate.usd.high)}, and the month has ${dollars(usd)} left`;
  const maxUsd = Math.min(cap.maxUsd ?? usd, usd);
  return { maxCalls: Math.min(cap.maxCalls, calls), maxUsd: Number.isFinite(maxUsd) ? maxUsd : undefined };
}

/** Starts discoveries as they fall due. What it must not forget is on disk before it acts. */
export class Watcher {
  readonly #session: Session;
  readonly #usual: Usual;
  readonly #month: CapWishes;
  readonly #state: WatchState;

  constructor(session: Session, usual: Usual, month: CapWishes, state: WatchState) {
    this.#session = session;
    this.#usual = usual;
    this.#month = month;
    this.#state = state;
  }

  /** An event that has fired before changes nothing. */
  fire(causes: readonly Cause[]): void {
    const { fired, pending } = this.#state;
    for (const cause of causes) {
      if (fired.includes(cause.id)) continue;
      fired.push(cause.id);
      pending.push({ ...cause, reason: cutTo(cause.reason, 300) });
    }
    this.#save();
  }

  async look(): Promise<Outcome[]> {
    const session = this.#session;
    const state = this.#state;
    const outcomes: Outcome[] = [];
    for (const run of state.runs.filter(({ over }) => !over)) outcomes.push(await this.#takeUp(run));

    const setup = await readSetup(session.cwd);
    this.fire(await feedCauses(session, setup, (await sourcesFor(session)).sources, state));
    // Events that ask for the same run share one.
    const groups = new Map<string, Cause[]>();
    for (const cause of state.pending) {
      const key = JSON.stringify([cause.mode, cause.product, cause.focus]);
      groups.set(key, [...(groups.get(key) ?? []), cause]);
    }
    for (const causes of groups.values()) outcomes.push(await this.#start(causes));
    const scheduled = scheduledCauses(session.cwd, setup, state, new Date());
    return scheduled.length > 0 ? [...outcomes, await this.#start(scheduled)] : outcomes;
  }

  #save(): void {
    writeWatchState(this.#session.cwd, this.#state);
  }

  #drop(causes: Cause[]): void {
    this.#state.pending = this.#state.pending.filter((cause) => !causes.includes(cause));
    this.#save();
  }

  async #start(causes: Cause[]): Promise<Outcome> {
    const { client, terminal, signal } = this.#session;
    signal.throwIfAborted();
    const reason = cutTo(causes.map((one) => one.reason).join("; "), 1_000);
    const cause = { id: "", ...causes[0], reason };
    const { mode, product, focus = [] } = cause;
    const unstarted = (why: string, exit: Outcome["exit"]): Outcome => {
      terminal.say(`No run was started for ${reason}: ${why}`);
      return { runId: null, reason: why, exit };
    };
    const asked = await discoveryOf(
      this.#session,
      { mode, product, focus: [focus].flat(), refresh: false },
      this.#usual,
    ).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      return error;
    });
    if (asked instanceof InputError) {
      // A file that cannot be read may be mended, but a message's unknown product will stay unknown.
      if (asked.message.startsWith("--product")) this.#drop(causes);
      return unstarted(messageOf(asked), EXIT.failed);
    }

    const { submission } = asked;
    submission.workspace.notes.push(`This run was started by ${reason}.`);
    const plan = await client.plan(submission);
    const cap = capWithin(plan, this.#month, this.#state.runs, new Date());
    if (typeof cap === "string") return unstarted(`${cap}.`, EXIT.waiting);

    const runId = `watch-${Date.now().toString(36)}-${randomBytes(2).toString("hex")}`;
    const run = {
      runId,
      at: new Date().toISOString(),
      cause,
      calls: cap.maxCalls ?? 0,
      usd: cap.maxUsd ?? 0,
      over: false,
    };
    this.#state.runs.push(run);
    this.#drop(causes);
    terminal.say(`Starting a discovery for ${reason}.`);
    await client.submit({ ...submission, ...cap, id: runId });
    return this.#follow(run, plan);
  }

  /** A run whose journal is gone counts for its whole cap, and its cause fires again. */
  async #takeUp(run: Run): Promise<Outcome> {
    const { client } = this.#session;
    const { runId: id, cause } = run;
    if (!(await client.exists(id))) {
      run.over = true;
      this.#state.pending.push(cause);
      this.#save();
      return { runId: id, reason: "Its journal is gone, so it is started anew.", exit: EXIT.done };
    }
    const state = await client.read(id);
    if (!state.finished && !state.waiting && !(await client.isDriven(state)))
      await client.decide({ kind: "resume", id });
    return this.#follow(run, await client.plan({ kind: "resume", id }));
  }

  /** A run that pauses is left for a person, and what they let it spend is their own affair. */
  async #follow(run: Run, plan: Plan): Promise<Outcome> {
    const { client, terminal, signal } = this.#session;
    const ending = await attend(
      { ...this.#session, terminal: this.#session.terminal.unattended() },
      run.runId,
      plan,
      0,
    );
    signal.throwIfAborted();
    const state = await client.read(run.runId);
    if (state.finished ?? state.waiting) {
      const { calls, usd } = spendOf(state);
      Object.assign(run, { calls, usd: usd ?? 0, over: true });
      this.#save();
    }
    await terminal.end(this.#session.flags.json ? { ...ending, result: "" } : ending, false);
    return { runId: run.runId, reason: run.cause.reason, exit: ending.exit };
  }
}
