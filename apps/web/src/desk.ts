import type { Cap, Estimate, IdeaStatus, Order, ResumeRequest, Review, RunRecord, RunState } from "@ideasmith/protocol";
import type { Block, Listing } from "@ideasmith/reports";

/** What a person sees before a go-ahead, and the cap that would suit. */
export interface Quote {
  blocks: Block[];
  estimate: Pick<Estimate, "calls" | "usd">;
  cap: Cap;
}

/** What a journal cannot say: whether anybody is working on the run now. */
export interface Liveness {
  driven: boolean;
  missingRoles: string[];
}

export interface Problem {
  message: string;
  hint?: string | undefined;
}

export interface Decided {
  status: IdeaStatus;
  note?: string | undefined;
}

interface Watcher {
  onRecord(record: RunRecord): void;
  onError(error: unknown): void;
}

/** All that the page's server needs of the rest. A refusal is an `InputError`. */
export interface Desk {
  list(limit: number): Promise<Listing>;
  read(id: string): Promise<RunState>;
  /** Delivers the records so far before it resolves, always in one order. The function that it gives stops it. */
  watch(id: string, watcher: Watcher): Promise<() => void>;
  pulseOf(state: RunState): Promise<Liveness>;
  estimate(order: Order): Promise<Quote>;
  /** Gives the run's id, or null for a job that needed no call. */
  start(order: Order): Promise<string | null>;
  estimateCost(id: string): Promise<Quote>;
  goOn(id: string, goingOn: ResumeRequest): Promise<void>;
  cancel(id: string): Promise<void>;
  reviews(): Promise<Record<string, Decided>>;
  /** Gives the files that it wrote. */
  review(id: string, slug: string, review: Review): Promise<string[]>;
}

export const RUNS_AT_A_TIME = 50;

export const listPath = (limit = RUNS_AT_A_TIME): string => `/runs?limit=${limit}`;
