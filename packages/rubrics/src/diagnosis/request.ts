import { type DiagnosisInput, type DiagnosisRequest, type Dossier, sourcesNamed } from "@ideasmith/protocol";
import { sentencesOf } from "../text/segments.ts";
import { EMPTY_DOSSIER } from "./dimensions.ts";

/** A dossier that holds a profile keeps it. */
function withFounder(dossier: Dossier, founder: string | undefined): Dossier {
  if (!founder) return dossier;
  const founder_market_fit = { facts: sentencesOf(founder).map((sentence) => `The founder: ${sentence}`), pages: null };
  return { ...dossier, grounds: { founder_market_fit, ...dossier.grounds } };
}

export function resolveDiagnosis(input: DiagnosisInput): DiagnosisRequest {
  const { idea, ideaId, cause: causes = {}, pivots = true, force = false } = input;
  const dossier = withFounder(input.dossier ?? EMPTY_DOSSIER, input.founder);
  const [sources, language] = [sourcesNamed(input.sources), input.language ?? null];
  return { kind: "diagnose", idea, ideaId, dossier, causes, pivots, force, sources, language };
}
