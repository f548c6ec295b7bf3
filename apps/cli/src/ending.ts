import { InputError, messageOf, SetupError } from "@ideasmith/protocol";
import { type Block, paragraph } from "@ideasmith/workspace";

export const EXIT = { done: 0, failed: 1, badInput: 2, waiting: 3, interrupted: 130 } as const;

/** How a command ends. With `--json`, `json` takes the place of `result`. */
export interface Ending {
  exit: (typeof EXIT)[keyof typeof EXIT];
  json: unknown;
  /** For stdout. A string is printed as it is. */
  result?: Block[] | string;
  /** The transcript's path, where there is one. */
  transcript?: string | undefined;
  /** For stderr. */
  notice?: Block[];
  /** For stderr: what to type next, on a line of its own that is never wrapped. */
  next?: string | undefined;
}

export function endingOfError(error: unknown, runId: string | null = null): Ending {
  const message = messageOf(error);
  const hint = error instanceof SetupError ? error.hint : "`ideasmith doctor` checks the set-up.";
  const refused = error instanceof InputError;
  return {
    exit: refused ? EXIT.badInput : EXIT.failed,
    json: { runId, status: refused ? "rejected" : "failed", reason: message, hint },
    notice: [paragraph(hint ? `${message}\n${hint}` : message)],
  };
}

export function interruption(runId: string | null = null): Ending {
  return {
    exit: EXIT.interrupted,
    json: { runId, status: "interrupted", reason: "interrupted" },
    notice: [paragraph("Interrupted.")],
  };
}
