import type { Readable } from "node:stream";
import type { Models } from "@ideasmith/models";
import type { Plan, RunState } from "@ideasmith/protocol";
import type { Researcher } from "@ideasmith/research-agent";
import type { RunClient } from "@ideasmith/runtime";
import type { PrivacyGate } from "@ideasmith/workspace";
import type { Environment } from "./environment.ts";
import type { Invocation } from "./flags.ts";
import type { Terminal } from "./terminal/terminal.ts";

export interface Services {
  models: Models;
  researcher: Researcher;
  client: RunClient;
}

/** Everything that a command gets from outside. */
export interface Context extends Invocation, Environment {
  cwd: string;
  gate: PrivacyGate;
  stdin(): Readable;
  terminal: Terminal;
  /** Aborts on Ctrl-C. */
  signal: AbortSignal;
  /** Set where the command works for the page or the MCP server, whose runs and models it then shares. */
  host?: {
    services: Services;
    /** It shows the cap in fields of its own, and warns when they are too low. */
    showsCap: boolean;
    onChange(state: RunState, plan: Plan): void;
  };
}
