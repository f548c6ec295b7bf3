import type { Client, ClientOptions, StoredRun } from "@ideasmith/client";
import type { CapOptions, RunRecord, SwarmRole } from "@ideasmith/protocol";
import type { CommandResult } from "./command-result.ts";
import type { Terminal } from "./terminal/terminal.ts";

/** A server that a command has started. */
export interface PageServer {
  /** `runId` is the run to open. */
  urlOf(runId?: string): string;
  close(): void;
}

/** What commands start, and this app does not import: the client, the other front ends and the swarm's roles. */
export interface Services {
  createClient(options: ClientOptions): Promise<Client>;
  servePage(
    client: Client,
    options: { host?: string; port?: number; token?: string; file?: RunRecord[] },
  ): Promise<PageServer>;
  fileToShare(run: StoredRun): Promise<string>;
  serveAssistant(client: Client, ceiling: CapOptions): Promise<void>;
  /** Resolves once it has drained, which it begins when `signal` aborts. */
  serveRole(role: SwarmRole, options: { mcpConfig?: string; output?: string; signal: AbortSignal }): Promise<void>;
  isRoleHealthy(role: SwarmRole): Promise<boolean>;
}

/** The flags that are about the command, and are no field of its request. */
export interface CommonFlags {
  json?: boolean;
  estimate?: boolean;
  yes?: boolean;
  endpoint?: string;
  mcpConfig?: string;
}

export interface Context<Fields = object> {
  name: string;
  operands: string[];
  flags: CommonFlags;
  /** Every other flag, under its name in camel case. The client checks their values. */
  fields: Fields;
  services: Services;
  /** Opens the command's client, once. */
  connect(options?: ClientOptions): Promise<Client>;
  terminal: Terminal;
  /** Aborts on Ctrl-C. */
  signal: AbortSignal;
  interrupt(): void;
}

export type RunCommand = (context: Context<never>) => Promise<CommandResult>;
