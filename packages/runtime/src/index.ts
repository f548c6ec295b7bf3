export type { Agent, AnyAgent } from "./agent.ts";
export { embeddedRuntime } from "./embedded/embedded-runtime.ts";
export { JournalFile } from "./embedded/journal-file.ts";
export { isTaken, type Journal, readRun } from "./journal.ts";
export { LiveRun } from "./live-run.ts";
export { RunClient } from "./run-client.ts";
export type { Orchestrator, Runtime, Stores } from "./runtime.ts";
export type { TaskQueue } from "./task-queue.ts";
