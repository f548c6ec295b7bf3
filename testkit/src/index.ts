export * from "./fake-model.ts";
export { dataIn } from "./replies.ts";
export * from "./sandbox.ts";
export { seeded } from "./seeded.ts";
