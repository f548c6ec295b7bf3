import type { JobInput, JobKind, JobRequest, Role, Seat } from "@ideasmith/protocol";
import type { z } from "zod";

export interface TaskDefinition {
  role: Role;
  /** Whose model does it. By default, that of the role. */
  seat?: Seat;
  /** What it does, in words for a person who waits. */
  label: string;
  /** In a typical prompt, without the user's own text, and in its reply. A lookup has none. */
  tokens?: { prompt: number; reply: number };
  /** Where the result can do without the task: what it then lacks. */
  lacks?: string;
  /** Keys and data, so that a reworded prompt leaves stored results valid. A field that is added must be optional. */
  input: z.ZodType;
  output: z.ZodType;
}

export type TaskDefinitions = Record<string, TaskDefinition>;

export interface Calls<Kind extends string = string> {
  kind: Kind;
  count: number;
  seat?: Seat;
  /** Many runs need none of these, so the low end of the cost leaves them out. */
  perhaps?: boolean;
}

/** All that is known of a job before it runs. The estimate, the progress and the manual's table come from it. */
export interface JobPlan<Kind extends JobKind, Planned extends Calls> {
  /** Fills in every default. */
  resolve(input: JobInput<Kind>): JobRequest<Kind>;
  /** The most calls that it makes without repairs. */
  calls(request: JobRequest<Kind>): Planned[];
  isExact(request: JobRequest<Kind>): boolean;
  /** Those that it may ask, or null for all. Undefined where it does no research. */
  sources(request: JobRequest<Kind>): string[] | null | undefined;
  /** What the run is about, for a list. */
  subject(request: JobRequest<Kind>): string;
  /** The user's own text that most of its prompts repeat. */
  repeatedText(request: JobRequest<Kind>): unknown;
}
