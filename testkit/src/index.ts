export * from "./broker.ts";
export * from "./chaos.ts";
export * from "./fake-model.ts";
export { natsServer } from "./nats-server.ts";
export { dataIn } from "./replies.ts";
export * from "./sandbox.ts";
export { seeded } from "./seeded.ts";
export * from "./swarm.ts";
