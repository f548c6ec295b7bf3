import { z } from "zod";
import { DiagnosisReport } from "../diagnosis/report.ts";
import { DiagnosisRequest } from "../diagnosis/request.ts";
import { DiscoveryReport } from "../discovery/report.ts";
import { DiscoveryRequest } from "../discovery/request.ts";
import { ForgeReport } from "../forge/report.ts";
import { ForgeRequest } from "../forge/request.ts";
import { Spend } from "../spend.ts";

export const Top = z.int().min(1).max(5);

/** The chain. `diagnosis` and `forge` are patterns, whose idea each stage takes from the one before. */
export const ChainRequest = z.object({
  kind: z.literal("run"),
  /** Null where the idea is given. */
  discovery: DiscoveryRequest.nullable(),
  /** How many of the best ideas go on. With null, a person picks one. */
  top: Top.nullable(),
  diagnosis: DiagnosisRequest,
  forge: ForgeRequest,
  sources: DiagnosisRequest.shape.sources,
  language: z.string().nullable(),
});
export type ChainRequest = z.infer<typeof ChainRequest>;

/** `forge` is null where the diagnosis stopped the idea. */
export const ChainIdea = z.object({ diagnosis: DiagnosisReport, forge: ForgeReport.nullable() });
export type ChainIdea = z.infer<typeof ChainIdea>;

/** The document that `run --json` prints. */
export const ChainReport = z.object({
  runId: z.string(),
  kind: z.literal("run"),
  status: z.literal("completed"),
  date: z.iso.date(),
  discovery: DiscoveryReport.nullable(),
  ideas: z.array(ChainIdea),
  spend: Spend,
  /** The memo first. */
  files: z.array(z.string()),
});
export type ChainReport = z.infer<typeof ChainReport>;
