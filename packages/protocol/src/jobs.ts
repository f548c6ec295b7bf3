import { z } from "zod";
import { ChainReport, ChainRequest } from "./chain/chain.ts";
import { DiagnosisReport } from "./diagnosis/report.ts";
import { DiagnosisRequest } from "./diagnosis/request.ts";
import { DiscoveryReport } from "./discovery/report.ts";
import { DiscoveryRequest } from "./discovery/request.ts";
import { EvalReport } from "./eval/report.ts";
import { EvalRequest } from "./eval/request.ts";
import { ForgeReport } from "./forge/report.ts";
import { ForgeRequest } from "./forge/request.ts";

/** Everything that shapes a run, with every default filled in. */
export const JobRequest = z.discriminatedUnion("kind", [
  ForgeRequest,
  DiscoveryRequest,
  DiagnosisRequest,
  ChainRequest,
  EvalRequest,
]);
export type JobRequest = z.infer<typeof JobRequest>;

/** What a completed run prints with `--json`. */
export const Report = z.discriminatedUnion("kind", [
  ForgeReport,
  DiscoveryReport,
  DiagnosisReport,
  ChainReport,
  EvalReport,
]);
export type Report = z.infer<typeof Report>;
