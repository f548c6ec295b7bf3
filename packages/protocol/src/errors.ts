import type { z } from "zod";

interface Advice {
  hint?: string | undefined;
  cause?: unknown;
}

/** A failure that its user can act on. It is shown with its hint, and without a stack trace. */
export class SetupError extends Error {
  readonly hint: string | undefined;

  constructor(message: string, { hint, cause }: Advice = {}) {
    super(message, { cause });
    this.hint = hint;
  }
}

/** Bad usage, settings or input, found before anything was spent. */
export class InputError extends SetupError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof Error && "code" in error && error.code === code;
}

const ISSUES_SHOWN = 5;

/** One line that names each field at fault. */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, ISSUES_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${path.map(String).join(".")}: ${message}` : message))
    .join("; ")
    .slice(0, 1_000);
}
