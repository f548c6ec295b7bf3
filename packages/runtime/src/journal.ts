import { type Entry, fold, type RunRecord, type RunState } from "@ideasmith/protocol";

export interface Follower {
  onRecord(record: RunRecord): void;
  onError(error: unknown): void;
  /** Told where the run's history is damaged. */
  onDamage?(place: string): void;
}

/** The durable record of every run. */
export interface Journal {
  /** Stores the entry unless its key is taken, and says whether it did. Once this resolves, a crash cannot lose it. */
  record(runId: string, entry: Entry): Promise<boolean>;
  has(runId: string, key: string): Promise<boolean>;
  /** Delivers the run's history before it resolves, then each new record, until the returned function is called. */
  follow(runId: string, follower: Follower): Promise<() => void>;
  /** Run ids, the newest first. */
  list(): Promise<string[]>;
  /** Removes every record of the run at once. */
  remove(runId: string): Promise<void>;
}

export async function historyOf(journal: Journal, runId: string): Promise<{ records: RunRecord[]; damage: string[] }> {
  const records: RunRecord[] = [];
  const damage: string[] = [];
  const errors: unknown[] = [];
  const stop = await journal.follow(runId, {
    onRecord: (record) => records.push(record),
    onError: (error) => errors.push(error),
    onDamage: (place) => damage.push(place),
  });
  stop();
  if (errors.length > 0) throw errors[0];
  return { records, damage };
}

export async function readRun(journal: Journal, runId: string): Promise<RunState> {
  const { records, damage } = await historyOf(journal, runId);
  return { ...fold(runId, records), damage };
}

/** Whether a request, or the refusal of one, owns the id. */
export async function isTaken(journal: Journal, runId: string): Promise<boolean> {
  return (await Promise.all([journal.has(runId, "requested"), journal.has(runId, "finished")])).includes(true);
}
