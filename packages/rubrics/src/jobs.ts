import { type JobInput, type JobKind, type JobRequest, ORCHESTRATOR, type SwarmRole } from "@ideasmith/protocol";
import { CHAIN_PLAN } from "./chain/plan.ts";
import { DIAGNOSIS_PLAN, DIAGNOSIS_TASKS } from "./diagnosis/plan.ts";
import { DISCOVERY_PLAN, DISCOVERY_TASKS } from "./discovery/plan.ts";
import { EVAL_PLAN, EVAL_TASKS } from "./eval/plan.ts";
import { FORGE_PLAN, FORGE_TASKS } from "./forge/plan.ts";
import type { Calls, JobPlan } from "./plan.ts";
import { SHARED_TASKS } from "./shared-tasks.ts";

export * from "./chain/index.ts";
export * from "./diagnosis/index.ts";
export * from "./discovery/index.ts";
export * from "./eval/index.ts";
export * from "./forge/index.ts";

/** Every kind of work that an agent does. */
export const TASKS = { ...SHARED_TASKS, ...FORGE_TASKS, ...DISCOVERY_TASKS, ...DIAGNOSIS_TASKS, ...EVAL_TASKS };

const PLANS: { [Kind in JobKind]: JobPlan<Kind, Calls<keyof typeof TASKS>> } = {
  forge: FORGE_PLAN,
  discover: DISCOVERY_PLAN,
  diagnose: DIAGNOSIS_PLAN,
  run: CHAIN_PLAN,
  eval: EVAL_PLAN,
};

export const planFor = ({ kind }: { kind: JobKind }): JobPlan<JobKind, Calls<keyof typeof TASKS>> => PLANS[kind];

export const resolveRequest = (input: JobInput): JobRequest => planFor(input).resolve(input);

export const subjectOf = (request: JobRequest): string => planFor(request).subject(request);

export const sourcesOf = (request: JobRequest): string[] | null | undefined => planFor(request).sources(request);

export function rolesOf(request: JobRequest): SwarmRole[] {
  const sources = sourcesOf(request);
  return [ORCHESTRATOR, "contender", "judge", ...(sources === null || sources?.length ? (["research"] as const) : [])];
}
