import { badRequest, type ChainInput, type ChainRequest, Mode } from "@ideasmith/protocol";
import { DIAGNOSIS_PLAN, type DiagnosisCalls } from "../diagnosis/plan.ts";
import { resolveDiagnosis } from "../diagnosis/request.ts";
import { DISCOVERY_PLAN, type DiscoveryCalls } from "../discovery/plan.ts";
import { resolveDiscovery } from "../discovery/request.ts";
import { FORGE_PLAN, type ForgeCalls } from "../forge/plan.ts";
import { resolveForge } from "../forge/request.ts";
import type { JobPlan } from "../plan.ts";
import { oneLine } from "../text/segments.ts";

function resolveChain({ mode, top, ...input }: ChainInput): ChainRequest {
  const { idea = "", focus = [], language = null } = input;
  if (idea && (top !== undefined || focus.length > 0))
    throw badRequest("With an idea there is no discovery, so top and focus have no place.");
  const diagnosis = resolveDiagnosis({ ...input, kind: "diagnose", idea });
  return {
    kind: "run",
    discovery: idea ? null : resolveDiscovery({ ...input, kind: "discover" }),
    top: top ?? null,
    diagnosis,
    forge: resolveForge({ ...input, kind: "forge", idea, sources: undefined, mode: Mode.safeParse(mode).data }),
    sources: diagnosis.sources,
    language,
  };
}

type ChainCalls = DiscoveryCalls | DiagnosisCalls | ForgeCalls;

/** A discovered idea brings findings, which may give one more dimension a score, a cause and a pivot. */
const FROM_FINDINGS = (["dimension-score", "root-cause", "pivots"] as const).map(
  (kind): ChainCalls => ({ kind, count: 1, perhaps: true }),
);

function chainCalls({ discovery, top, diagnosis, forge }: ChainRequest): ChainCalls[] {
  const ofAnIdea: ChainCalls[] = [
    ...DIAGNOSIS_PLAN.calls(diagnosis),
    ...(discovery && diagnosis.sources?.length === 0 ? FROM_FINDINGS : []),
    // A diagnosis that makes the scores has done the intake.
    ...FORGE_PLAN.calls(forge).filter(({ kind }) => kind !== "intake" || diagnosis.dossier.scores),
    { kind: "concern-check", count: 1 },
  ];
  return [
    ...(discovery ? DISCOVERY_PLAN.calls(discovery) : []),
    ...Array.from({ length: top ?? 1 }, () => ofAnIdea).flat(),
  ];
}

export const CHAIN_PLAN: JobPlan<"run", ChainCalls> = {
  resolve: resolveChain,
  calls: chainCalls,
  isExact: () => false,
  sources: ({ sources }) => sources,
  subject: ({ discovery, diagnosis }) => (discovery ? DISCOVERY_PLAN.subject(discovery) : oneLine(diagnosis.idea)),
  repeatedText: ({ diagnosis, forge }) => [diagnosis.idea, forge.constraints, forge.founder],
};

/** The stage of the idea at this place, from 0, in a chain or an evaluation. */
export const ideaStage = (place: number): string => `idea${place + 1}`;
