import { type DiagnosisInput, type DiagnosisRequest, sourcesNamed } from "@ideasmith/protocol";
import { EMPTY_DOSSIER } from "./dimensions.ts";

export function resolveDiagnosis(input: DiagnosisInput): DiagnosisRequest {
  const { idea, ideaId, dossier = EMPTY_DOSSIER, cause: causes = {}, pivots = true, force = false } = input;
  const [sources, language] = [sourcesNamed(input.sources), input.language ?? null];
  return { kind: "diagnose", idea, ideaId, dossier, causes, pivots, force, sources, language };
}
