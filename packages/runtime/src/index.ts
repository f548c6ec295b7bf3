export type { Agent, AnyAgent } from "./agent.ts";
export { embeddedRuntime } from "./embedded/embedded-runtime.ts";
export { JournalFile } from "./embedded/journal-file.ts";
export { type Follower, isTaken, type Journal, readRun } from "./journal.ts";
export { LiveRun } from "./live-run.ts";
export type { BrokerAccess } from "./nats/broker.ts";
export { Runs } from "./runs.ts";
export type { Orchestrator, Runtime, Stores } from "./runtime.ts";
export type { TaskQueue } from "./task-queue.ts";
