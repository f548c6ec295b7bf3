import { type Problem, toProblem } from "@ideasmith/protocol";
import type { Refusal } from "../api-types.ts";

/** The page has no flags and no terminal, so these send a person to its own controls, or to whoever runs it. */
const REMEDIES: Partial<Record<Problem["code"], string>> = {
  "no-cap": "Give a cap in dollars or in calls.",
  "unknown-run": "The list of runs shows those that there are.",
  "run-busy": "Wait for it, or cancel the run.",
  "already-answered": "Reload the page.",
  "roles-missing": "Whoever runs the swarm can start it.",
};

export function toRefusal(error: unknown): Refusal & Pick<Problem, "code"> {
  const { code, message, hint } = toProblem(error);
  return { code, message, hint: REMEDIES[code] ?? hint };
}
