import type { z } from "zod";

/** What went wrong, for a program. Each front end words its own remedy from this. */
export type ErrorFacts =
  | { code: "bad-request" | "no-cap" | "no-runs" | "no-folders" | "no-model" | "no-monthly-cap" | "needs-swarm" }
  | { code: "bad-field"; field: string; problem: string }
  | { code: "bad-file" | "idea-is-a-file" | "write-failed"; file: string }
  | { code: "unknown-run" | "run-busy" | "run-ended" | "already-answered"; runId: string }
  | { code: "unknown-idea" | "unknown-product" | "unknown-source"; name: string }
  | { code: "model-unreachable" | "model-refused" | "model-unnamed" | "unpriced-model" | "local-model"; model?: string }
  | { code: "broker-unreachable" | "broker-refused"; url?: string }
  | { code: "roles-missing"; roles: string[] }
  | { code: "broker-setup" | "too-large" | "newer-format" | "locked" | "port-unavailable" | "closed" | "internal" };

/** An error as plain data. Neither `message` nor `hint` names a flag, a button or a tool. */
export type Problem = ErrorFacts & { message: string; hint?: string | undefined };

interface Advice {
  hint?: string | undefined;
  cause?: unknown;
}

/** A failure that its user can act on, so it is shown without a stack trace. */
export class SetupError extends Error {
  override readonly name: string = "SetupError";
  readonly code: ErrorFacts["code"];
  readonly problem: Problem;

  constructor(message: string, { cause, ...facts }: ErrorFacts & Advice) {
    super(message, { cause });
    this.code = facts.code;
    this.problem = { ...facts, message };
  }
}

/** Bad usage, settings or input, found before anything was spent. */
export class InputError extends SetupError {
  override readonly name = "InputError";
}

export const badRequest = (message: string, advice?: Advice): InputError =>
  new InputError(message, { code: "bad-request", ...advice });

export const badFile = (file: string, message: string, advice?: Advice): InputError =>
  new InputError(message, { code: "bad-file", file, ...advice });

/** `field` is a request's field, an option or a variable. */
export const badField = (field: string, problem: string, advice?: Advice): InputError =>
  new InputError(`${field}: ${problem}.`, { code: "bad-field", field, problem, ...advice });

export const unknownRun = (runId: string): InputError =>
  new InputError(`There is no run "${runId}".`, { code: "unknown-run", runId });

export const toProblem = (error: unknown): Problem =>
  error instanceof SetupError ? error.problem : { code: "internal", message: messageOf(error) };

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

/** The value of one field, or a refusal that names it. */
export function parseField<Value>(field: string, schema: z.ZodType<Value>, given: unknown): Value | undefined {
  if (given === undefined) return undefined;
  const parsed = schema.safeParse(given);
  if (!parsed.success) throw badField(field, describeIssues(parsed.error));
  return parsed.data;
}

/** An object, or a refusal that names its first field at fault. */
export function parseFields<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const { path: [field] = [], message = "" } = issue ?? {};
  if (field === undefined && issue?.code === "unrecognized_keys") throw badField(`${issue.keys[0]}`, "is unknown");
  throw field === undefined ? badRequest(`${message}.`) : badField(String(field), message);
}
