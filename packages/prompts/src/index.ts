export * from "./advice.ts";
export * from "./briefing.ts";
export * from "./data.ts";
export * from "./evidence.ts";
export * from "./fields.ts";
export * from "./question.ts";
export * from "./research.ts";
export * from "./team.ts";
