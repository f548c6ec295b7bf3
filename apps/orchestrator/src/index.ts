export { createOrchestrator } from "./orchestrator.ts";
export type { Policy } from "./plan.ts";
