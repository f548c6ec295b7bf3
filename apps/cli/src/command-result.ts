import { InputError, messageOf, SetupError } from "@ideasmith/protocol";
import { type Block, paragraph } from "@ideasmith/reports";

export const EXIT = { done: 0, failed: 1, badInput: 2, waiting: 3, interrupted: 130 } as const;

/** How a command ends. With `--json`, `json` takes the place of `result`. */
export interface CommandResult {
  exit: (typeof EXIT)[keyof typeof EXIT];
  /** Undefined for a server, which has had its say on stdout by the time that it ends. */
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

export function endingOfError(error: unknown, runId: string | null = null): CommandResult {
  const message = messageOf(error);
  const hint = error instanceof SetupError ? error.hint : "`ideasmith doctor` checks the set-up.";
  const refused = error instanceof InputError;
  return {
    exit: refused ? EXIT.badInput : EXIT.failed,
    json: { runId, status: refused ? "rejected" : "failed", reason: message, hint },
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

/** How several runs ended together: done if all are, waiting if the rest only wait, and otherwise failed. */
export function overall(endings: readonly Pick<CommandResult, "exit">[]): {
  exit: CommandResult["exit"];
  status: string;
  done: number;
} {
  const others = endings.filter(({ exit }) => exit !== EXIT.done);
  const done = endings.length - others.length;
  if (others.length === 0) return { exit: EXIT.done, status: "completed", done };
  return others.every(({ exit }) => exit === EXIT.waiting)
    ? { exit: EXIT.waiting, status: "waiting", done }
    : { exit: EXIT.failed, status: "failed", done };
}
