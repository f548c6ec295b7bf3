export * from "./brief.ts";
export * from "./evidence.ts";
export * from "./gauntlet.ts";
export * from "./input.ts";
export * from "./match.ts";
export * from "./report.ts";
export * from "./request.ts";
