import { randomBytes } from "node:crypto";
import {
  type CapOptions,
  InputError,
  messageOf,
  type Plan,
  type RunState,
  spendOf,
  TRIGGER_SUBJECT,
} from "@ideasmith/protocol";
import { cutTo } from "@ideasmith/rubrics";
import { type Cause, readSetup, type WatchState, writeWatchState } from "@ideasmith/workspace";
import { attend } from "../attend.ts";
import { type CommandResult, EXIT } from "../command-result.ts";
import type { Usual } from "../launch.ts";
import type { Session } from "../session.ts";
import { firstCap } from "../settings.ts";
import { sourcesFor } from "../sources.ts";
import { discoveryOf } from "./asking.ts";
import { feedCauses, scheduledCauses, triggerCause } from "./causes.ts";
import { capWithin, type WatchedRun } from "./month.ts";

export interface Outcome {
  runId: string | null;
  reason: string;
  exit: CommandResult["exit"];
}

/** The broker's clock may be a little behind this machine's. */
const CLOCK_SKEW_MS = 60_000;

/** Starts discoveries as they fall due. What it must not forget is on disk before it acts. */
export class Watcher {
  readonly #session: Session;
  readonly #usual: Usual;
  readonly #month: CapOptions;
  readonly #state: WatchState;
  readonly #heard: Cause[] = [];

  constructor(session: Session, usual: Usual, month: CapOptions, state: WatchState) {
    this.#session = session;
    this.#usual = usual;
    this.#month = month;
    this.#state = state;
  }

  /** The broker keeps triggers, so those that came while nobody watched are heard too. */
  async listen(onTrigger: () => void): Promise<void> {
    const { client, terminal, settings } = this.#session;
    if (!settings.broker) return;
    this.#state.since ??= new Date(Date.now() - CLOCK_SKEW_MS).toISOString();
    this.#save();
    await client.followTriggers(this.#state.since, (trigger) => {
      try {
        this.#heard.push(triggerCause(trigger));
        onTrigger();
      } catch (error) {
        terminal.say(`A message on ${TRIGGER_SUBJECT} was refused: ${messageOf(error)}`);
      }
    });
  }

  /** An event that has fired before changes nothing. */
  #fire(causes: readonly Cause[]): void {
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
    this.#fire(await session.gate.screen(this.#heard.splice(0)));
    for (const run of state.runs.filter(({ over, paused }) => !over || paused)) outcomes.push(await this.#takeUp(run));

    const setup = await readSetup(session.cwd);
    this.#fire(await feedCauses(session, setup, (await sourcesFor(session)).sources, state));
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

    asked.submission.workspace.notes.push(`This run was started by ${reason}.`);
    const submission = await this.#session.gate.screen(asked.submission);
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
    return this.#follow(run, plan, 0);
  }

  /** A run whose journal is gone counts for its whole cap, and its cause fires again. */
  async #takeUp(run: WatchedRun): Promise<Outcome> {
    const { client } = this.#session;
    const { runId: id, cause } = run;
    if (!(await client.exists(id))) {
      Object.assign(run, { over: true, paused: undefined });
      this.#state.pending.push(cause);
      this.#save();
      return { runId: id, reason: "Its journal is gone, so it is started anew.", exit: EXIT.done };
    }
    const state = await client.read(id);
    if (state.waiting && !state.finished) return this.#goOn(run, state, state.waiting);
    if (!state.finished && !(await client.isDriven(state))) await client.decide({ kind: "resume", id });
    return this.#follow(run, await client.plan({ kind: "resume", id }), 0);
  }

  /** A run that a fault paused is tried again. One that its cap paused goes on only if the flags and the month now allow more. */
  async #goOn(run: WatchedRun, state: RunState, waiting: NonNullable<RunState["waiting"]>): Promise<Outcome> {
    const { client, settings } = this.#session;
    const { runId: id } = run;
    const decision = { kind: "decide", id, waiting: waiting.n, ...firstCap(settings) } as const;
    const plan = await client.plan(decision);
    const others = this.#state.runs.filter((other) => other !== run);
    const cap = capWithin(plan, this.#month, others, new Date());
    const agreed = state.terms?.cap;
    const isHigher = ({ maxCalls = 0, maxUsd = 0 }: CapOptions): boolean =>
      maxCalls > (agreed?.maxCalls ?? 0) || maxUsd > (agreed?.maxUsd ?? 0);
    const mayPass = waiting.reason === "blocked" || waiting.reason === "failed";
    if (typeof cap === "string" || !(mayPass || (waiting.reason === "cap" && isHigher(cap))))
      return this.#follow(run, plan, 0);

    // All of it counts in this month, whenever it began.
    Object.assign(run, { at: new Date().toISOString(), calls: cap.maxCalls ?? 0, usd: cap.maxUsd ?? 0, over: false });
    this.#save();
    await client.decide({ ...decision, ...cap });
    return this.#follow(run, plan, waiting.n);
  }

  async #follow(run: WatchedRun, plan: Plan, answered: number): Promise<Outcome> {
    const { client, terminal, signal } = this.#session;
    const ending = await attend(
      { ...this.#session, terminal: this.#session.terminal.unattended() },
      run.runId,
      plan,
      answered,
    );
    signal.throwIfAborted();
    const state = await client.read(run.runId);
    if (state.finished ?? state.waiting) {
      const { calls, usd } = spendOf(state);
      Object.assign(run, { calls, usd: usd ?? 0, over: true, paused: state.finished ? undefined : true });
      this.#save();
    }
    await terminal.end(this.#session.flags.json ? { ...ending, result: "" } : ending, false);
    return { runId: run.runId, reason: run.cause.reason, exit: ending.exit };
  }
}
