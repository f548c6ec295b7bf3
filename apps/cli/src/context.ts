import type { Readable } from "node:stream";
import type { Invocation } from "./flags.ts";
import type { Terminal } from "./terminal/terminal.ts";

/** Everything that a command gets from outside. */
export interface Context extends Invocation {
  cwd: string;
  env: Record<string, string | undefined>;
  stdin(): Readable;
  terminal: Terminal;
  /** Aborts on Ctrl-C. */
  signal: AbortSignal;
}
