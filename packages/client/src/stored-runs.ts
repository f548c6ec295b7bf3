import { existsSync } from "node:fs";
import { resolve } from "node:path";
import {
  badFile,
  completedReport,
  fold,
  forgesIn,
  InputError,
  isAtRest,
  MEND_THE_LINE,
  messageOf,
  Ordinal,
  parseField,
  type Report,
  type RunRecord,
  type RunState,
} from "@ideasmith/protocol";
import { type ListedRun, type RunList, type RunSummary, summaryOf } from "@ideasmith/reports";
import { DAY_MS, rolesOf } from "@ideasmith/rubrics";
import { type Follower, JournalFile, type Runs } from "@ideasmith/runtime";
import { isUnfiled, locateReport, readHistory, whileWriting, writeIfMissing } from "@ideasmith/workspace";
import { z } from "zod";
import type { ClientContext } from "./context.ts";
import { reworkNumbers } from "./numbers.ts";
import { type StoppedRun, toRunResult } from "./run.ts";

export interface StoredRun {
  /** All that its records say. */
  state: RunState;
  summary: RunSummary;
  /** Of a completed run, with the names of its files in this workspace. */
  report?: Report | undefined;
  /** The founder has since set other figures than those in its memo. */
  isMemoOutdated: boolean;
  /** Of a run that waits, or has ended with no report. */
  stopped?: StoppedRun | undefined;
}

/** What a journal cannot say: whether anybody is working on the run now. */
export interface Liveness {
  driven: boolean;
  missingRoles: string[];
}

/** After a cancellation, a swarm's calls in flight may still record what they cost. */
const SETTLING_MS = 15 * 60_000;

/** The runs of the workspace, or of the swarm. Reading them spends nothing. */
export class StoredRuns {
  readonly #context: ClientContext;
  /** Those that can no longer change, for a caller that lists again and again. */
  readonly #settled = new Map<string, ListedRun>();

  /** @internal */
  constructor(context: ClientContext) {
    this.#context = context;
  }

  /** By default, the latest. */
  async read(id?: string): Promise<StoredRun> {
    const runs = await this.#runs();
    const state = await runs.read(id);
    return this.#describe(state, !state.finished && (await runs.isDriven(state)));
  }

  /** A journal that lies anywhere. It can be looked at, and nothing else. */
  readFile(path: string): StoredRun & { records: RunRecord[] } {
    const whole = resolve(this.#context.cwd, path);
    if (!existsSync(whole)) throw badFile(path, `${path} does not exist.`);
    const { records, damage } = new JournalFile(whole).catchUp();
    if (records.has("requested"))
      return { ...this.#describe({ ...fold("", records.values()), damage }, false), records: [...records.values()] };
    if (records.size > 0 && damage[0]) throw badFile(path, `${damage[0]} is damaged.`, { hint: MEND_THE_LINE });
    throw badFile(path, `${path} is not the journal of a run.`);
  }

  /** The newest first. One damaged journal does not hide the others. */
  async list(limit = 50): Promise<RunList> {
    const ids = await (await this.#runs()).list();
    const runs: ListedRun[] = [];
    for (const id of ids.slice(0, parseField("limit", Ordinal, limit)))
      runs.push(this.#settled.get(id) ?? (await this.#summarise(id)));
    return { runs, total: ids.length };
  }

  /** Delivers the run's records so far before it resolves, then each new one, until the returned function is called. */
  async records(id: string, follower: Follower): Promise<() => void> {
    return (await this.#runs()).watch(id, follower);
  }

  async liveness(state: RunState): Promise<Liveness> {
    const runs = await this.#runs();
    const request = state.waiting ? undefined : state.requested?.request;
    return {
      driven: await runs.isDriven(state),
      missingRoles: request ? await runs.missingRoles(rolesOf(request)) : [],
    };
  }

  /** Writes the run's journal to a new file, which opens anywhere. */
  async export(id: string, path: string): Promise<void> {
    const { cwd } = this.#context;
    const journal = await (await this.#runs()).export(id);
    if (!(await whileWriting(cwd, () => writeIfMissing(cwd, path, () => journal))))
      throw badFile(path, `${path} already exists.`, { hint: "Name another file." });
  }

  /** Removes the runs that finished this many days ago or more, but keeps any whose report is not in the workspace. */
  async prune(olderThan = 30): Promise<{ removed: string[]; kept: string[] }> {
    parseField("olderThan", z.number().min(0).max(100_000), olderThan);
    const history = readHistory(this.#context.cwd);
    return (await this.#runs()).prune(new Date(Date.now() - olderThan * DAY_MS), (state) => isUnfiled(history, state));
  }

  async #runs(): Promise<Runs> {
    return (await this.#context.session()).runs;
  }

  #describe(state: RunState, driven: boolean): StoredRun {
    const locate = (): Report | undefined => this.#locate(completedReport(state));
    const isOutdated = (): boolean =>
      forgesIn(locate()).some(({ slug }) => {
        if (!slug) return false;
        const history = readHistory(this.#context.cwd);
        return reworkNumbers(history, history.find(slug), { runId: state.id }).outdatesMemo;
      });
    return {
      state,
      summary: summaryOf(state, driven),
      // The history is read only for a caller that wants the files.
      get report() {
        return locate();
      },
      get isMemoOutdated() {
        return isOutdated();
      },
      stopped: isAtRest(state) && !completedReport(state) ? (toRunResult(state) as StoppedRun) : undefined,
    };
  }

  /** A report opens even where the history cannot be read. */
  #locate(report: Report | undefined): Report | undefined {
    try {
      return report && locateReport(readHistory(this.#context.cwd), report);
    } catch (error) {
      this.#context.say(messageOf(error), true);
      return report;
    }
  }

  async #summarise(runId: string): Promise<ListedRun> {
    try {
      const { state, summary } = await this.read(runId);
      const { finished } = state;
      if (finished && (finished.status === "completed" || Date.now() - Date.parse(finished.at) > SETTLING_MS))
        this.#settled.set(runId, summary);
      return summary;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { runId, status: "unreadable", reason: error.message };
    }
  }
}
