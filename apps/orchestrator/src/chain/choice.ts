import type { DiagnosisRequest, DiscoveryReport, ScoredIdea } from "@ideasmith/protocol";
import { pitchText } from "@ideasmith/rubrics";
import type { JobStart } from "../effects.ts";

const OFFERED = 10;

async function pickIdeas({ effects, request }: JobStart<"run">, report: DiscoveryReport): Promise<ScoredIdea[]> {
  // Recorded first, so that whoever is asked to choose can read its report.
  await effects.note("discovered", { kind: "discovered", report });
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
export async function choose(chain: JobStart<"run">, discovery: DiscoveryReport): Promise<DiagnosisRequest[]> {
  const { diagnosis } = chain.request;
  return (await pickIdeas(chain, discovery)).map((idea) => ({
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
