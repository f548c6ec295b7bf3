export * from "./controls.ts";
export * from "./plan.ts";
export * from "./planted.ts";
export * from "./rates.ts";
export * from "./report.ts";
export * from "./spend.ts";
export * from "./summary.ts";
