import type { Models } from "@ideasmith/models";
import type { DiscoveryNotice, Outcome, Recipient, Retrieval, Survey } from "@ideasmith/protocol";
import type { SourceQuery } from "@ideasmith/rubrics";
import type { AnyAgent, Orchestrator, Stores } from "@ideasmith/runtime";
import type { Logger } from "pino";
import type { Env } from "./settings/environment.ts";
import type { Settings } from "./settings/settings.ts";

/** What a client needs of the apps. A package imports none, so `apps/ideasmith` hands them in. */
export interface Wiring {
  orchestrator(stores: Stores, settings: Settings, log: Logger): Orchestrator;
  /** Nothing is started or reached until a task asks for it. `close` ends what was. */
  agents(models: Models, settings: Settings): { agents: AnyAgent[]; research: Research; close(): Promise<void> };
  canOpenIssues(env: Env): boolean;
  sendNotice(notice: DiscoveryNotice, to: Recipient, env: Env): Promise<void>;
}

/** This process's own sources, which `watch` reads feeds through. */
export interface Research {
  survey: Survey;
  lookUp(query: SourceQuery, signal: AbortSignal): Promise<Outcome<Retrieval>>;
}
