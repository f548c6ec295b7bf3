import { Client, type ClientOptions } from "@ideasmith/client";
import { WIRING } from "./wiring.ts";

export type {
  BatchOptions,
  BatchResult,
  Check,
  Client,
  ClientOptions,
  CostEstimate,
  IdeaNumbers,
  NumbersOptions,
  Prepared,
  PreparedRun,
  ResumeOptions,
  Run,
  RunRequest,
  RunResult,
  StoppedRun,
  StoredRun,
  WatchOptions,
} from "@ideasmith/client";
export type { JobKind, Numbers, Problem, Report, Review, Spend, StoredIdea } from "@ideasmith/protocol";
export { InputError, SetupError } from "@ideasmith/protocol";
export type { Progress, RunList, RunSummary } from "@ideasmith/reports";

/** Reads settings as the command does: from the environment, `.env` and `ideasmith.yaml`. */
export const createClient = (options: ClientOptions = {}): Promise<Client> => Client.open(options, WIRING);
