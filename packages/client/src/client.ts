import { resolve } from "node:path";
import {
  type CapOptions,
  Founder,
  isAtRest,
  type JobKind,
  type ModelOptions,
  ORCHESTRATOR,
  parseField,
  parseFields,
  type RunState,
} from "@ideasmith/protocol";
import { type RunSummary, summaryOf } from "@ideasmith/reports";
import { required } from "@ideasmith/rubrics";
import {
  hasProfile,
  keepFounderAnswer,
  PROFILE_FILE,
  SETTINGS_FILE,
  wasFounderAsked,
  writeDiscoveryStarters,
  writeStarterSettings,
} from "@ideasmith/workspace";
import { type BatchOptions, type BatchResult, prepareBatch } from "./batch/batch.ts";
import { type Check, checkSetup } from "./checks.ts";
import { ClientContext } from "./context.ts";
import { conclude, followRun } from "./follow.ts";
import type { RunRequest } from "./jobs.ts";
import { ClientOptions } from "./options.ts";
import { type PreparedRun, prepareResume, prepareRun, type ResumeOptions, requireCap } from "./prepare.ts";
import type { CostEstimate, Prepared } from "./preview.ts";
import { missingRolesError, whileRolesLast } from "./roles.ts";
import { interruptedResult, type Run, settledRun } from "./run.ts";
import { noModelError } from "./settings/default-model.ts";
import { loadEnvironment } from "./settings/environment.ts";
import { StoredIdeas } from "./stored-ideas.ts";
import { StoredRuns } from "./stored-runs.ts";
import { prepareWatch, type WatchOptions } from "./watch/watch.ts";
import type { WatchedOutcome } from "./watch/watcher.ts";
import type { Wiring } from "./wiring.ts";

/** A request in a variable has a mere string as its kind. Its fields are then checked only when it is used. */
type RequestOf<Kind extends string> = { kind: Kind } & (Kind extends JobKind
  ? RunRequest<Kind>
  : string extends Kind
    ? Record<string, unknown>
    : never);
type KindIn<Kind extends string> = Kind extends JobKind ? Kind : JobKind;

/** All that a person can ask for. A refusal is an `InputError`, and any other failure to act on a `SetupError`. */
export class Client {
  readonly runs: StoredRuns;
  readonly ideas: StoredIdeas;
  readonly cwd: string;
  /** With what the workspace's `.env` adds. */
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly #context: ClientContext;

  private constructor(context: ClientContext) {
    this.#context = context;
    this.cwd = context.cwd;
    this.env = context.env;
    this.runs = new StoredRuns(context);
    this.ideas = new StoredIdeas(context);
  }

  /** @internal */
  static async open(options: ClientOptions, wiring: Wiring): Promise<Client> {
    parseFields(ClientOptions, options);
    const cwd = resolve(options.cwd ?? ".");
    const environment = await loadEnvironment(cwd, options.env ?? process.env, (line) =>
      options.onNotice?.(line, true),
    );
    return new Client(new ClientContext({ cwd, ...environment }, options, wiring));
  }

  /** The ids of the runs that this client is staying with. */
  get following(): string[] {
    return [...this.#context.following];
  }

  /** Free of charge, and stores nothing. */
  async estimate<Kind extends string>(request: RequestOf<Kind>): Promise<CostEstimate> {
    return (await this.prepare(request)).estimate;
  }

  /** The request's `maxUsd` or `maxCalls` is the go-ahead. */
  async start<Kind extends string>(request: RequestOf<Kind>): Promise<Run<KindIn<Kind>>> {
    const prepared = await this.prepare(request);
    const { preview } = prepared;
    const { maxUsd, maxCalls } = request as RunRequest;
    if (preview) requireCap({ maxCalls, maxUsd: maxUsd === null && preview.estimate.usd ? undefined : maxUsd });
    if (preview?.modelUnset) throw noModelError();
    return prepared.start();
  }

  /** Reads the workspace and makes the plan, for a front end that shows it before the go-ahead. */
  prepare<Kind extends string>(request: RequestOf<Kind>): Promise<PreparedRun<KindIn<Kind>>> {
    return prepareRun(this.#context, request) as Promise<PreparedRun<KindIn<Kind>>>;
  }

  /**
   * Goes on with a run that waits or was interrupted. One that has had no go-ahead needs a cap.
   * Without a cap, a run that would pay again for stored results waits for a go-ahead.
   */
  async resume(id: string, options: ResumeOptions = {}): Promise<Run> {
    const { finished, terms } = (await this.runs.read(id)).state;
    if (!finished && !terms?.cap) requireCap(options);
    return (await prepareResume(this.#context, id, options, false)).start();
  }

  prepareResume(id: string | undefined, options: ResumeOptions = {}): Promise<Prepared> {
    return prepareResume(this.#context, id, options);
  }

  /** The request names no idea, and its cap is for all the runs together. */
  prepareBatch(request: RunRequest<"forge" | "diagnose">, options: BatchOptions): Promise<Prepared<BatchResult>> {
    return prepareBatch(this.#context, request, options);
  }

  prepareWatch(request: RunRequest<"discover">, options: WatchOptions): Promise<Prepared<WatchedOutcome[]>> {
    return prepareWatch(this.#context, request, options);
  }

  /** Stays with a run that any process drives, and starts nothing. */
  async follow(id: string): Promise<Run> {
    const { state, summary } = await this.runs.read(id);
    if (isAtRest(state)) return settledRun(id, await conclude(this.#context, state));
    if (summary.status === "interrupted") return settledRun(id, interruptedResult(id));
    return followRun(this.#context, id, required(state.requested, "the request").request, 0, true);
  }

  /** Resolves once the calls in flight have ended. The run then waits for `resume`. */
  pause(id: string): Promise<RunSummary> {
    return this.#stop("pause", id);
  }

  /** Ends the run for good. */
  cancel(id: string): Promise<RunSummary> {
    return this.#stop("cancel", id);
  }

  /** Opens the settings and the runs now, for a server. `failed` aborts, with the cause, once no run can be worked on. */
  async connect(): Promise<{ cap: CapOptions; failed: AbortSignal }> {
    const { settings, runs } = await this.#context.session();
    return { cap: settings.cap, failed: runs.failed };
  }

  /** Free of charge. */
  check(models: ModelOptions = {}): Promise<Check[]> {
    return checkSetup(this.#context, models);
  }

  /** Writes starter files, and says by name whether each was written. One that exists is left alone. */
  init({ workflow = false } = {}): Record<string, boolean> {
    return { [SETTINGS_FILE]: writeStarterSettings(this.cwd), ...writeDiscoveryStarters(this.cwd, workflow) };
  }

  /** Whether the workspace describes a founder, and whether a person has been asked to. */
  async founder(): Promise<{ known: boolean; asked: boolean }> {
    const { file } = await this.#context.settings();
    return { known: file.founder !== undefined || hasProfile(this.cwd), asked: wasFounderAsked(this.cwd) };
  }

  /** Keeps the answer as the profile, unless there is one, and gives the file's name. An empty answer is a skip. */
  saveFounder(answer: string): string | undefined {
    const text = parseField("founder", Founder, answer.trim() || undefined) ?? "";
    return keepFounderAnswer(this.cwd, text) ? PROFILE_FILE : undefined;
  }

  /** Runs that this process drives are interrupted, and can be resumed. */
  close(): Promise<void> {
    return this.#context.close();
  }

  async #stop(kind: "pause" | "cancel", wanted: string): Promise<RunSummary> {
    const { runs } = await this.#context.session();
    const { state, summary } = await this.runs.read(wanted);
    if (state.finished || (kind === "pause" && summary.status !== "running")) return summary;
    await runs.stop(kind, state.id);
    const missing = await runs.missingRoles([ORCHESTRATOR]);
    if (missing.length > 0) throw missingRolesError(missing, " The request is stored, and takes effect once one is.");
    const answered = kind === "pause" ? state.pauses : Number.POSITIVE_INFINITY;
    const follow = (signal: AbortSignal): Promise<RunState> => runs.follow(state.id, { answered, signal });
    return summaryOf(await whileRolesLast(this.#context, [ORCHESTRATOR], follow), false);
  }
}
