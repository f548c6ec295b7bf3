export type { BrokerAccess } from "./broker.ts";
export { type Serving, serveAgent, serveOrchestrator } from "./serve.ts";
export { isHealthy, swarmHome } from "./swarm-home.ts";
