#!/usr/bin/env node
import { CommanderError } from "commander";
import { parseCommandLine } from "./program.ts";

// Only the parser is loaded up front, so that `--help` is quick.
const words = process.argv.slice(2);
try {
  const invocation = parseCommandLine(words);
  await (await import("./execute.ts")).execute(invocation);
} catch (error) {
  if (!(error instanceof CommanderError)) throw error;
  if (error.exitCode !== 0) await (await import("./execute.ts")).refuseUsage(error, words.includes("--json"));
}
