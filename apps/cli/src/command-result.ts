import type { RunOutcome } from "@ideasmith/client";
import { InputError, toProblem } from "@ideasmith/protocol";
import { type Block, paragraph } from "@ideasmith/reports";
import { describeProblem } from "./remedies.ts";

export const EXIT = { completed: 0, failed: 1, badInput: 2, waiting: 3, interrupted: 130 } as const;

/** How a command ends. With `--json`, `json` takes the place of `result`. */
export interface CommandResult {
  exit: (typeof EXIT)[keyof typeof EXIT];
  /** Undefined for a server, which has had its say on stdout by the time that it ends. */
  json: unknown;
  /** For stdout. A string is printed as it is. */
  result?: Block[] | string;
  /** For stderr. */
  notice?: Block[];
  /** For stderr: what to type next, on a line of its own that is never wrapped. */
  next?: string | undefined;
}

export function errorResult(error: unknown, runId: string | null = null): CommandResult {
  const problem = toProblem(error);
  const { message, hint } = describeProblem(problem);
  const refused = error instanceof InputError;
  return {
    exit: refused ? EXIT.badInput : EXIT.failed,
    json: { runId, status: refused ? "rejected" : "failed", reason: message, code: problem.code, hint },
    notice: [paragraph(hint ? `${message}\n${hint}` : message)],
  };
}

export function interruption(runId: string | null = null): CommandResult {
  return {
    exit: EXIT.interrupted,
    json: { runId, status: "interrupted", reason: "interrupted" },
    notice: [paragraph("Interrupted.")],
  };
}

/** How several runs ended together: completed if all are, waiting if the rest only wait, and otherwise failed. */
export function overall(outcomes: readonly RunOutcome[]): {
  exit: CommandResult["exit"];
  status: RunOutcome;
  done: number;
} {
  const status = (["failed", "waiting"] as const).find((one) => outcomes.includes(one)) ?? "completed";
  return { exit: EXIT[status], status, done: outcomes.filter((one) => one === "completed").length };
}
