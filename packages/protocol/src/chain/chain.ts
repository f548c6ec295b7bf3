import { z } from "zod";
import { COMMON_FIELDS, RESEARCH_FIELDS } from "../common-fields.ts";
import { DIAGNOSIS_FIELDS } from "../diagnosis/input.ts";
import { DiagnosisReport } from "../diagnosis/report.ts";
import { DiagnosisRequest } from "../diagnosis/request.ts";
import { DISCOVERY_FIELDS } from "../discovery/input.ts";
import { DiscoveryReport } from "../discovery/report.ts";
import { DiscoveryMode, DiscoveryRequest } from "../discovery/request.ts";
import { FORGE_FIELDS } from "../forge/input.ts";
import { ForgeReport } from "../forge/report.ts";
import { ForgeRequest, Idea, Mode } from "../forge/request.ts";
import { Spend } from "../spend.ts";
import { Lines } from "../typed.ts";

export const Top = z.int().min(1).max(5);

/** Without an idea, it begins with a discovery. */
export const ChainInput = z.strictObject({
  kind: z.literal("run"),
  idea: Idea.optional(),
  top: Top.optional(),
  mode: z.enum([...Mode.options, ...DiscoveryMode.options]).optional(),
  ...DISCOVERY_FIELDS,
  ...DIAGNOSIS_FIELDS,
  ...FORGE_FIELDS,
  ...RESEARCH_FIELDS,
  ...COMMON_FIELDS,
});
export type ChainInput = z.infer<typeof ChainInput>;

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
  files: Lines,
});
export type ChainReport = z.infer<typeof ChainReport>;
