import { apply, type Entry, emptyRun, keyOf, type RunState } from "@ideasmith/protocol";
import type { Journal } from "./journal.ts";

/** A run's state, kept current from its journal. */
export class LiveRun {
  readonly state: RunState;
  readonly #journal: Journal;
  readonly #waiters = new Set<() => void>();
  #failure: { error: unknown } | undefined;
  #stop: () => void = () => {};

  private constructor(journal: Journal, runId: string) {
    this.#journal = journal;
    this.state = emptyRun(runId);
  }

  /** The run fails, with the signal's reason, once any of `signals` aborts. */
  static async open(journal: Journal, runId: string, ...signals: AbortSignal[]): Promise<LiveRun> {
    const run = new LiveRun(journal, runId);
    const stopFollowing = await journal.follow(runId, {
      onRecord: (record) => {
        apply(run.state, record);
        run.#wake();
      },
      onError: (error) => run.#fail(error),
      onDamage: (place) => run.state.damage.push(place),
    });
    const giveUp = (): void => run.#fail(signals.find(({ aborted }) => aborted)?.reason);
    for (const signal of signals) {
      if (signal.aborted) giveUp();
      signal.addEventListener("abort", giveUp);
    }
    run.#stop = () => {
      for (const signal of signals) signal.removeEventListener("abort", giveUp);
      stopFollowing();
    };
    return run;
  }

  /** Resolves with the first truthy value that `look` gives, looking again after every record. */
  until<Found>(look: (state: RunState) => Found | false | undefined): Promise<Found> {
    return new Promise((resolve, reject) => {
      const waiter = (): void => {
        const found = look(this.state);
        if (found) resolve(found);
        else if (this.#failure) reject(this.#failure.error);
        else return;
        this.#waiters.delete(waiter);
      };
      this.#waiters.add(waiter);
      waiter();
    });
  }

  /** Resolves once the state holds this entry, or the one that got to its key first. */
  async record(entry: Entry): Promise<void> {
    const key = keyOf(entry);
    if (this.state.keys.has(key)) return;
    await this.#journal.record(this.state.id, entry);
    await this.until(({ keys }) => keys.has(key));
  }

  /** Becomes the run's next driver, unless someone else gets there first. `holder` must be unique. */
  async claim(holder: string): Promise<boolean> {
    await this.record({ type: "driver", n: (this.state.driver?.n ?? 0) + 1, holder });
    return this.state.driver?.holder === holder;
  }

  /** Rejects every wait, now and later. */
  #fail(error: unknown): void {
    this.#failure ??= { error };
    this.#wake();
  }

  /** Whatever still waits is abandoned: it neither resolves nor rejects. */
  close(): void {
    this.#stop();
    this.#waiters.clear();
  }

  #wake(): void {
    for (const waiter of [...this.#waiters]) waiter();
  }
}
