export * from "./input.ts";
export * from "./report.ts";
export * from "./request.ts";
