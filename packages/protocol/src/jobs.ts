import { z } from "zod";
import { ChainInput, ChainReport, ChainRequest } from "./chain/chain.ts";
import { DiagnosisInput } from "./diagnosis/input.ts";
import { DiagnosisReport } from "./diagnosis/report.ts";
import { DiagnosisRequest } from "./diagnosis/request.ts";
import { DiscoveryInput } from "./discovery/input.ts";
import { DiscoveryReport } from "./discovery/report.ts";
import { DiscoveryRequest } from "./discovery/request.ts";
import { EvalInput } from "./eval/input.ts";
import { EvalReport } from "./eval/report.ts";
import { EvalRequest } from "./eval/request.ts";
import { ForgeInput } from "./forge/input.ts";
import { ForgeReport } from "./forge/report.ts";
import { ForgeRequest } from "./forge/request.ts";

export * from "./chain/index.ts";
export * from "./diagnosis/index.ts";
export * from "./discovery/index.ts";
export * from "./eval/index.ts";
export * from "./forge/index.ts";

/** For each job: what a person asks for, that with every default filled in, and what comes of it. */
export const JOB_SCHEMAS = {
  forge: { input: ForgeInput, request: ForgeRequest, report: ForgeReport },
  discover: { input: DiscoveryInput, request: DiscoveryRequest, report: DiscoveryReport },
  diagnose: { input: DiagnosisInput, request: DiagnosisRequest, report: DiagnosisReport },
  run: { input: ChainInput, request: ChainRequest, report: ChainReport },
  eval: { input: EvalInput, request: EvalRequest, report: EvalReport },
};

export type JobKind = keyof typeof JOB_SCHEMAS;
type Part = keyof (typeof JOB_SCHEMAS)[JobKind];
type Schema<Kind extends JobKind, Name extends Part> = (typeof JOB_SCHEMAS)[Kind][Name];

const ofAnyJob = <Name extends Part>(part: Name): z.ZodDiscriminatedUnion<[Schema<JobKind, Name>]> =>
  z.discriminatedUnion("kind", Object.values(JOB_SCHEMAS).map((job) => job[part]) as [Schema<JobKind, Name>]);

export const JobInput = ofAnyJob("input");
export type JobInput<Kind extends JobKind = JobKind> = z.infer<Schema<Kind, "input">>;

export const JobRequest = ofAnyJob("request");
export type JobRequest<Kind extends JobKind = JobKind> = z.infer<Schema<Kind, "request">>;

export const Report = ofAnyJob("report");
export type Report<Kind extends JobKind = JobKind> = z.infer<Schema<Kind, "report">>;

/** The forges that a report holds. */
export function forgesIn(report: Report | undefined): ForgeReport[] {
  if (report?.kind === "run") return report.ideas.flatMap(({ forge }) => forge ?? []);
  return report?.kind === "forge" ? [report] : [];
}
