import { randomBytes } from "node:crypto";
import {
  badFile,
  type Decision,
  Id,
  InputError,
  type JobInput,
  MEND_THE_LINE,
  type Plan,
  type Proposal,
  type Resumption,
  type RunState,
  Survey,
  type SwarmRole,
  unknownRun,
} from "@ideasmith/protocol";
import { type Follower, historyOf, isTaken, readRun } from "./journal.ts";
import { LiveRun } from "./live-run.ts";
import type { Runtime } from "./runtime.ts";

export interface FollowOptions {
  /** Pauses up to this number have been answered, and are not a reason to stop. */
  answered?: number;
  onChange?: (state: RunState) => void;
  signal?: AbortSignal;
}

function newRunId(): string {
  return `${Date.now().toString(36)}-${randomBytes(2).toString("hex")}`;
}

/** What a client can do with runs, in either runtime. */
export class Runs {
  readonly #runtime: Runtime;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Aborts, with the cause, once no run can be worked on. */
  get failed(): AbortSignal {
    return this.#runtime.failed;
  }

  plan(proposal: Proposal): Promise<Plan> {
    return this.#runtime.plan(proposal);
  }

  async submit(input: JobInput): Promise<string> {
    const id = input.id ?? newRunId();
    await this.#runtime.send({ ...input, id });
    return id;
  }

  decide(decision: Decision | Resumption): Promise<void> {
    return this.#runtime.send(decision);
  }

  stop(kind: "pause" | "cancel", id: string): Promise<void> {
    return this.#runtime.send({ kind, id });
  }

  /** Follows the run until it finishes or needs a person. */
  async follow(id: string, { answered = 0, onChange, signal }: FollowOptions = {}): Promise<RunState> {
    const run = await LiveRun.open(this.#runtime.journal, id, this.#runtime.failed, ...(signal ? [signal] : []));
    try {
      return await run.until((state) => {
        onChange?.(state);
        return (state.finished !== undefined || (state.waiting?.n ?? 0) > answered) && state;
      });
    } finally {
      run.close();
    }
  }

  /** Delivers the run's records so far before it resolves, then each new one, until the returned function is called. */
  async watch(id: string, { onRecord, onError }: Follower): Promise<() => void> {
    if (!Id.safeParse(id).success) throw unknownRun(id);
    let exists = false;
    const stop = await this.#runtime.journal.follow(id, {
      onRecord(record) {
        exists = true;
        onRecord(record);
      },
      onError(error) {
        exists = true;
        onError(error);
      },
    });
    if (exists) return stop;
    stop();
    throw unknownRun(id);
  }

  /** The run with this id or, with none, the latest. */
  async read(id?: string): Promise<RunState> {
    const wanted = id ?? (await this.list())[0];
    if (wanted === undefined) throw new InputError("There are no runs here yet.", { code: "no-runs" });
    const state = Id.safeParse(wanted).success ? await readRun(this.#runtime.journal, wanted) : undefined;
    if (state?.damage[0] && !state.requested) {
      throw badFile(state.damage[0], `${state.damage[0]} is damaged, and the run's request cannot be read.`, {
        hint: MEND_THE_LINE,
      });
    }
    if (!state?.requested && !state?.finished) throw unknownRun(wanted);
    return state;
  }

  /** Run ids, the newest first. */
  list(): Promise<string[]> {
    return this.#runtime.journal.list();
  }

  /** The run's records, as a journal file holds them. */
  async export(id: string): Promise<string> {
    return (await historyOf(this.#runtime.journal, id)).records.map((record) => `${JSON.stringify(record)}\n`).join("");
  }

  /** Removes each run that finished before `cutoff`, unless it `isNeeded`. One that cannot be read is left alone. */
  async prune(cutoff: Date, isNeeded: (state: RunState) => boolean): Promise<{ removed: string[]; kept: string[] }> {
    const { journal } = this.#runtime;
    const [removed, kept]: [string[], string[]] = [[], []];
    for (const id of await journal.list()) {
      const state = await readRun(journal, id).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
      });
      if (!state?.finished || new Date(state.finished.at) > cutoff) continue;
      if (isNeeded(state)) kept.push(id);
      else await journal.remove(id).then(() => removed.push(id));
    }
    return { removed, kept };
  }

  exists(id: string): Promise<boolean> {
    return isTaken(this.#runtime.journal, id);
  }

  async missingRoles(needed: readonly SwarmRole[]): Promise<string[]> {
    return (await this.#runtime.missingRoles()).filter((role) => needed.some((one) => one === role));
  }

  /** The sources that a run could use. Gives nothing while no research agent answers. */
  async survey(): Promise<Survey | undefined> {
    return Survey.safeParse(await this.#runtime.about("research")).data;
  }

  followTriggers(...given: Parameters<Runtime["followTriggers"]>): Promise<void> {
    return this.#runtime.followTriggers(...given);
  }

  isDriven(state: RunState): Promise<boolean> {
    return this.#runtime.isDriven(state);
  }
}
