import { randomBytes } from "node:crypto";
import {
  type CapOptions,
  type DiscoveryInput,
  InputError,
  isAtRest,
  messageOf,
  type Plan,
  type RunState,
  sourcesNamed,
  spendOf,
  TRIGGER_SUBJECT,
} from "@ideasmith/protocol";
import { cutTo } from "@ideasmith/rubrics";
import type { Runs } from "@ideasmith/runtime";
import { readSetup, type WatchEvent, type WatchState, writeWatchState } from "@ideasmith/workspace";
import type { ClientContext } from "../context.ts";
import { followRun } from "../follow.ts";
import type { RunRequest } from "../jobs.ts";
import { RequestReader } from "../read-request.ts";
import { classifyResult, type Run, type RunOutcome } from "../run.ts";
import { readFeedEvents, scheduledEvents, toTriggerEvent } from "./events.ts";
import { capWithin, type WatchedRun } from "./month.ts";

export interface WatchedOutcome {
  runId: string | null;
  reason: string;
  status: RunOutcome;
}

export interface WatchPlan {
  /** What each of its discoveries asks for, beside its event's own mode, product and focus. */
  request: RunRequest<"discover">;
  month: CapOptions;
  /** Is handed each run, and may show it. The next run waits for this. */
  onRun?(run: Run): Promise<unknown>;
}

/** The broker's clock may be a little behind this machine's. */
const CLOCK_SKEW_MS = 60_000;

/** Starts discoveries as they fall due. What it must not forget is on disk before it acts. */
export class Watcher {
  readonly #heard: WatchEvent[] = [];

  constructor(
    private readonly context: ClientContext,
    private readonly runs: Runs,
    private readonly plan: WatchPlan,
    private readonly state: WatchState,
  ) {}

  /** The broker keeps triggers, so those that came while nobody watched are heard too. */
  async listen(onTrigger: () => void): Promise<void> {
    if (!this.context.env.NATS_URL) return;
    this.state.since ??= new Date(Date.now() - CLOCK_SKEW_MS).toISOString();
    this.#save();
    await this.runs.followTriggers(this.state.since, (trigger) => {
      try {
        this.#heard.push(toTriggerEvent(trigger));
        onTrigger();
      } catch (error) {
        this.context.say(`A message on ${TRIGGER_SUBJECT} was refused: ${messageOf(error)}`);
      }
    });
  }

  /** An event that has fired before changes nothing. */
  #fire(causes: readonly WatchEvent[]): void {
    const { fired, pending } = this.state;
    for (const cause of causes) {
      if (fired.includes(cause.id)) continue;
      fired.push(cause.id);
      pending.push({ ...cause, reason: cutTo(cause.reason, 300) });
    }
    this.#save();
  }

  async look(): Promise<WatchedOutcome[]> {
    const { context, state } = this;
    const outcomes: WatchedOutcome[] = [];
    this.#fire(await context.gate().screen(this.#heard.splice(0)));
    for (const run of state.runs.filter(({ over, paused }) => !over || paused)) outcomes.push(await this.#takeUp(run));

    const setup = await readSetup(context.cwd);
    const sources = sourcesNamed(this.plan.request.sources ?? context.options.sources) ?? undefined;
    this.#fire(await readFeedEvents(context, setup, sources, state));
    // Events that ask for the same run share one.
    const groups = new Map<string, WatchEvent[]>();
    for (const cause of state.pending) {
      const key = JSON.stringify([cause.mode, cause.product, cause.focus]);
      groups.set(key, [...(groups.get(key) ?? []), cause]);
    }
    for (const causes of groups.values()) outcomes.push(await this.#start(causes));
    const scheduled = scheduledEvents(context.cwd, setup, state, new Date());
    return scheduled.length > 0 ? [...outcomes, await this.#start(scheduled)] : outcomes;
  }

  #save(): void {
    writeWatchState(this.context.cwd, this.state);
  }

  #drop(causes: WatchEvent[]): void {
    this.state.pending = this.state.pending.filter((cause) => !causes.includes(cause));
    this.#save();
  }

  async #start(causes: WatchEvent[]): Promise<WatchedOutcome> {
    const { context, runs } = this;
    context.signal.throwIfAborted();
    const reason = cutTo(causes.map((one) => one.reason).join("; "), 1_000);
    const cause = { id: "", ...causes[0], reason };
    const { mode, product, focus } = cause;
    const unstarted = (why: string, status: RunOutcome): WatchedOutcome => {
      context.say(`No run was started for ${reason}: ${why}`);
      return { runId: null, reason: why, status };
    };
    const reader = new RequestReader(context, { ...this.plan.request, mode, product, focus });
    const read = await reader.read().catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      return error;
    });
    if (read instanceof InputError) {
      // A file that cannot be read may be mended, but a message's unknown product will stay unknown.
      if (read.code === "unknown-product") this.#drop(causes);
      return unstarted(read.message, "failed");
    }
    const input = read.input as DiscoveryInput;
    input.workspace?.notes.push(await reader.gate.screen(`This run was started by ${reason}.`));
    const plan = await runs.plan(input);
    const cap = capWithin(plan, this.plan.month, this.state.runs, new Date());
    if (typeof cap === "string") return unstarted(`${cap}.`, "waiting");

    const runId = `watch-${Date.now().toString(36)}-${randomBytes(2).toString("hex")}`;
    const run = {
      runId,
      at: new Date().toISOString(),
      cause,
      calls: cap.maxCalls ?? 0,
      usd: cap.maxUsd ?? 0,
      over: false,
    };
    this.state.runs.push(run);
    this.#drop(causes);
    context.say(`Starting a discovery for ${reason}.`);
    await runs.submit({ ...input, ...cap, id: runId });
    return this.#follow(run, plan, 0);
  }

  /** A run whose journal is gone counts for its whole cap, and its cause fires again. */
  async #takeUp(run: WatchedRun): Promise<WatchedOutcome> {
    const { runs } = this;
    const { runId: id, cause } = run;
    if (!(await runs.exists(id))) {
      Object.assign(run, { over: true, paused: undefined });
      this.state.pending.push(cause);
      this.#save();
      return { runId: id, reason: "Its journal is gone, so it is started anew.", status: "completed" };
    }
    const state = await runs.read(id);
    if (state.waiting && !state.finished) return this.#goOn(run, state, state.waiting);
    if (!state.finished && !(await runs.isDriven(state))) await runs.decide({ kind: "resume", id });
    return this.#follow(run, await runs.plan({ kind: "resume", id }), 0);
  }

  /** A run that a fault paused is tried again. One that its cap paused goes on only if the request and the month now allow more. */
  async #goOn(run: WatchedRun, state: RunState, waiting: NonNullable<RunState["waiting"]>): Promise<WatchedOutcome> {
    const { runs } = this;
    const { cap: usual } = await this.context.settings();
    const { maxUsd, maxCalls = usual.maxCalls } = this.plan.request;
    const { runId: id } = run;
    const decision = { kind: "decide", id, waiting: waiting.n, maxUsd: maxUsd ?? usual.maxUsd, maxCalls } as const;
    const plan = await runs.plan(decision);
    const others = this.state.runs.filter((other) => other !== run);
    const cap = capWithin(plan, this.plan.month, others, new Date());
    const agreed = state.terms?.cap;
    const isHigher = ({ maxCalls = 0, maxUsd = 0 }: CapOptions): boolean =>
      maxCalls > (agreed?.maxCalls ?? 0) || maxUsd > (agreed?.maxUsd ?? 0);
    const mayPass = waiting.reason === "blocked" || waiting.reason === "failed";
    if (typeof cap === "string" || !(mayPass || (waiting.reason === "cap" && isHigher(cap))))
      return this.#follow(run, plan, 0);

    // All of it counts in this month, whenever it began.
    Object.assign(run, { at: new Date().toISOString(), calls: cap.maxCalls ?? 0, usd: cap.maxUsd ?? 0, over: false });
    this.#save();
    await runs.decide({ ...decision, ...cap });
    return this.#follow(run, plan, waiting.n);
  }

  async #follow(run: WatchedRun, plan: Plan, answered: number): Promise<WatchedOutcome> {
    const followed = followRun(this.context, run.runId, plan.request, answered);
    await this.plan.onRun?.(followed);
    const status = await followed.result().then(classifyResult, (): RunOutcome => "failed");
    this.context.signal.throwIfAborted();
    const state = await this.runs.read(run.runId);
    if (isAtRest(state)) {
      const { calls, usd } = spendOf(state);
      Object.assign(run, { calls, usd: usd ?? 0, over: true, paused: state.finished ? undefined : true });
      this.#save();
    }
    return { runId: run.runId, reason: run.cause.reason, status };
  }
}
