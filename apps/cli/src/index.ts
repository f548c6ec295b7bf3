import { CommanderError } from "commander";
import type { Services } from "./context.ts";
import { parseCommandLine } from "./program.ts";

export type { Services } from "./context.ts";

/** Only the parser is loaded up front, so that `--help` is quick. */
export async function runCommandLine(
  words: string[],
  version: string,
  services: () => Promise<Services>,
): Promise<void> {
  try {
    const invocation = parseCommandLine(words, version);
    await (await import("./execute.ts")).execute(invocation, await services());
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) await (await import("./execute.ts")).refuseUsage(error, words.includes("--json"));
  }
}
