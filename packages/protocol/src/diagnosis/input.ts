import { z } from "zod";
import { COMMON_FIELDS, RESEARCH_FIELDS } from "../common-fields.ts";
import { FORGE_FIELDS } from "../forge/input.ts";
import { Idea } from "../forge/request.ts";
import { IdeaId } from "../ids.ts";
import { Causes, Dossier } from "./request.ts";

export const DIAGNOSIS_FIELDS = {
  ideaId: IdeaId.optional(),
  cause: Causes.optional(),
  pivots: z.boolean().optional(),
  dossier: Dossier.optional().describe("A client's digest of the idea's files. A plain publish has none."),
};

export const DiagnosisInput = z.strictObject({
  kind: z.literal("diagnose"),
  idea: Idea,
  force: FORGE_FIELDS.force,
  founder: FORGE_FIELDS.founder,
  ...DIAGNOSIS_FIELDS,
  ...RESEARCH_FIELDS,
  ...COMMON_FIELDS,
});
export type DiagnosisInput = z.infer<typeof DiagnosisInput>;
