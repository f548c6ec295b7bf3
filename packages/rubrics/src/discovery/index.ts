export * from "./events.ts";
export * from "./evidence.ts";
export * from "./pitch.ts";
export * from "./plan.ts";
export * from "./routes.ts";
export * from "./segments.ts";
export * from "./shortlist.ts";
