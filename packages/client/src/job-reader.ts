import type { JobInput, JobKind } from "@ideasmith/protocol";
import type { Block } from "@ideasmith/reports";
import type { PrivacyGate } from "@ideasmith/workspace";
import type { z } from "zod";
import type { ClientContext } from "./context.ts";
import type { GivenIdea } from "./given-idea.ts";
import type { RunResult } from "./run.ts";

/** A job's input, once the workspace has been read for it. */
export interface ReadJob<Input = JobInput> {
  input: Input;
  /** For the go-ahead. */
  remarks?: Block[];
  /** Set where the job needs no call. It does the work. */
  runWithoutCalls?: () => Promise<RunResult>;
  /** What must be on disk before the run is. */
  beforeStart?: () => void;
}

export interface Reader {
  /** @internal */
  context: ClientContext;
  /** @internal All that is read passes through it. */
  gate: PrivacyGate;
  /** The names of the sources that the run will ask. */
  sources(): Promise<string[] | undefined>;
  /** Set where a batch has found the idea already. */
  given?: GivenIdea;
}

/** A request as a job's reader gets it: the fields of its message, with its own `Fields` in their place or beside them. */
export type Asked<Kind extends JobKind, Fields extends z.ZodRawShape> = Omit<JobInput<Kind>, keyof Fields> &
  z.infer<z.ZodObject<Fields>>;

export interface JobReader<Kind extends JobKind, Fields extends z.ZodRawShape> {
  /** Those that name something in the workspace, and so have no place in a message. */
  fields: Fields;
  read(reader: Reader, request: Asked<Kind, Fields>): Promise<ReadJob<JobInput<Kind>>>;
}
