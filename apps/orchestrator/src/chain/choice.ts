import type { ChainRequest, DiagnosisRequest, DiscoveryReport, ScoredIdea } from "@ideasmith/protocol";
import { pitchText } from "@ideasmith/rubrics";
import type { Effects } from "../effects.ts";

const OFFERED = 10;

interface ChoiceInput {
  effects: Effects;
  request: ChainRequest;
  discovery: DiscoveryReport;
}

async function chosenIn({ effects, request, discovery }: ChoiceInput): Promise<ScoredIdea[]> {
  // Recorded first, so that whoever is asked to choose can read its report.
  const { report } = await effects.note("discovered", { kind: "discovered", report: discovery });
  const ideas = report.ideas.slice(0, OFFERED);
  if (request.top !== null || ideas.length === 0) return ideas.slice(0, request.top ?? 0);
  const labels = ideas.map(
    ({ title, solution, composite, route }) => `${title} (${composite.toFixed(2)}, ${route}). ${solution}`,
  );
  const message = "Discovery is done. Pick the idea to diagnose and forge.";
  const { pick = 1 } = await effects.consult({ about: "choice", reason: "several", message, ideas: labels });
  return ideas.slice(pick - 1, pick);
}

/** A diagnosis for each discovered idea that goes on. */
export async function choose(choosing: ChoiceInput): Promise<DiagnosisRequest[]> {
  const {
    request: { diagnosis },
    discovery,
  } = choosing;
  return (await chosenIn(choosing)).map((idea) => ({
    ...diagnosis,
    idea: [...(idea.product ? [`A feature for ${idea.product}.`] : []), pitchText(idea)].join("\n"),
    force: true,
    dossier: {
      ...diagnosis.dossier,
      slug: idea.slug,
      findings: discovery.findings.filter(({ id }) => idea.findings.includes(id)),
    },
  }));
}
