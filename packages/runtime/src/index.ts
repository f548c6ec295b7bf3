export type { Agent, AnyAgent } from "./agent.ts";
export { embeddedHome } from "./embedded/embedded-home.ts";
export { JournalFile } from "./embedded/journal-file.ts";
export type { Home, Orchestrator, Stores } from "./home.ts";
export { isTaken, type Journal, readRun } from "./journal.ts";
export { LiveRun } from "./live-run.ts";
export { RunClient } from "./run-client.ts";
export type { TaskQueue } from "./task-queue.ts";
