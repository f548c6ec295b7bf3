export * from "./conclusion.ts";
export * from "./dimensions.ts";
export * from "./request.ts";
export * from "./severity.ts";
export * from "./totals.ts";
export * from "./weakness.ts";
