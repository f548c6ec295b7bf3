import { Client, type ClientOptions } from "@ideasmith/client";
import { WIRING } from "./wiring.ts";

export type {
  Check,
  Client,
  ClientOptions,
  CostEstimate,
  Prepared,
  PreparedRun,
  ResumeOptions,
  Run,
  RunRequest,
  RunResult,
  StoppedRun,
  StoredRun,
} from "@ideasmith/client";
export type { JobKind, Problem, Report, StoredIdea } from "@ideasmith/protocol";
export { InputError, SetupError } from "@ideasmith/protocol";
export type { Progress, RunSummary } from "@ideasmith/reports";

/** Reads settings as the command does: from the environment, `.env` and `ideasmith.yaml`. */
export const createClient = (options: ClientOptions = {}): Promise<Client> => Client.open(options, WIRING);
