export * from "./idea.ts";
export * from "./input.ts";
export * from "./notice.ts";
export * from "./report.ts";
export * from "./request.ts";
