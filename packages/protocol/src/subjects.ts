import { Id } from "./ids.ts";
import { Role } from "./terms.ts";

export const SUBMIT_SUBJECT = "ideasmith.submit";
export const PLAN_SUBJECT = "ideasmith.plan";
export const TRIGGER_SUBJECT = "ideasmith.trigger";
export const RUN_SUBJECTS = "ideasmith.run";
export const TASK_SUBJECTS = "ideasmith.task";

/** Where a run's record lies. `key` is that of `keyOf`, or a wildcard. */
export const runSubject = (runId: string, key: string): string => `${RUN_SUBJECTS}.${Id.parse(runId)}.${key}`;

/** Where work waits for a role. The rest of the subject tells one piece of work from another. */
export const taskSubject = (role: string, runId: string, rest: string): string =>
  `${TASK_SUBJECTS}.${role}.${Id.parse(runId)}.${rest}`;

export const ORCHESTRATOR = "orchestrator";
export const SWARM_ROLES = [ORCHESTRATOR, ...Role.options] as const;
export type SwarmRole = (typeof SWARM_ROLES)[number];
