export { type ServeOptions, serveAgent, serveOrchestrator } from "./serve.ts";
export { isHealthy, swarmRuntime } from "./swarm-runtime.ts";
