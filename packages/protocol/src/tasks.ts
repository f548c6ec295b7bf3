import { z } from "zod";
import { DIAGNOSIS_TASKS } from "./diagnosis/tasks.ts";
import { DISCOVERY_TASKS } from "./discovery/tasks.ts";
import { EVAL_TASKS } from "./eval/tasks.ts";
import { FORGE_TASKS } from "./forge/tasks.ts";
import { RESEARCH_TASKS } from "./research/tasks.ts";
import type { Role } from "./terms.ts";

/** Every kind of work an agent does. Inputs are domain data, so a better prompt leaves stored runs valid. */
export const TASKS = {
  ...FORGE_TASKS,
  ...RESEARCH_TASKS,
  ...DISCOVERY_TASKS,
  ...DIAGNOSIS_TASKS,
  ...EVAL_TASKS,
} as const satisfies Record<string, { role: Role; input: z.ZodType; output: z.ZodType }>;

export type TaskKind = keyof typeof TASKS;
export const TaskKind = z.enum(Object.keys(TASKS) as [TaskKind, ...TaskKind[]]);

export type TaskInput<Kind extends TaskKind> = z.infer<(typeof TASKS)[Kind]["input"]>;
export type TaskOutput<Kind extends TaskKind> = z.infer<(typeof TASKS)[Kind]["output"]>;
export type KindOf<R extends Role> = {
  [Kind in TaskKind]: (typeof TASKS)[Kind]["role"] extends R ? Kind : never;
}[TaskKind];
