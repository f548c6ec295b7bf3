import { CapOptions, JOB_SCHEMAS, type JobInput, type JobKind, parseFields } from "@ideasmith/protocol";
import { z } from "zod";
import { CHAIN_READER } from "./chain/reader.ts";
import { DIAGNOSIS_READER } from "./diagnosis/reader.ts";
import { DISCOVERY_READER } from "./discovery/reader.ts";
import { EVAL_READER } from "./eval/reader.ts";
import { FORGE_READER } from "./forge/reader.ts";
import type { Asked, Reader, ReadJob } from "./job-reader.ts";

const READERS = {
  forge: FORGE_READER,
  discover: DISCOVERY_READER,
  diagnose: DIAGNOSIS_READER,
  run: CHAIN_READER,
  eval: EVAL_READER,
};

/** For a job that takes nothing from the workspace. */
const AS_GIVEN = { fields: {}, read: async (_: Reader, input: JobInput): Promise<ReadJob> => ({ input }) };

export const readerFor = (kind: JobKind): typeof AS_GIVEN =>
  (READERS as Partial<Record<JobKind, typeof AS_GIVEN>>)[kind] ?? AS_GIVEN;

export const CLIENT_FIELDS = {
  /** Null, as an estimate gives it for a model with no price, leaves the cap to the calls. */
  maxUsd: CapOptions.shape.maxUsd.nullable(),
  /** Leave the run to the swarm, which then writes its files. */
  detach: z.boolean().optional(),
};

type FieldsOf<Kind> = typeof CLIENT_FIELDS &
  (Kind extends keyof typeof READERS ? (typeof READERS)[Kind]["fields"] : unknown);

/** The fields of the job's message on NATS, and those that name something in the workspace. */
export type RunRequest<Kind extends JobKind = JobKind> = Kind extends JobKind
  ? Omit<Asked<Kind, FieldsOf<Kind>>, "workspace" | "dossier" | "ideaId" | "attended">
  : never;

export const requestSchema = (kind: JobKind): z.ZodObject =>
  (JOB_SCHEMAS[kind].input as z.ZodObject).extend({ ...readerFor(kind).fields, ...CLIENT_FIELDS });

export function parseRequest(given: unknown): RunRequest {
  const Kind = z.enum(Object.keys(JOB_SCHEMAS) as JobKind[]).default("forge");
  const { kind } = parseFields(z.object({ kind: Kind }), given);
  return parseFields(requestSchema(kind), { ...(given as object), kind }) as RunRequest;
}
