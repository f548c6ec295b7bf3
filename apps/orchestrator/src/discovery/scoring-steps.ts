import type { Finding, Rating, ScoredIdea } from "@ideasmith/protocol";
import {
  evidenceIn,
  findingText,
  inGroupsOf,
  kindOf,
  marksOf,
  mergeMarks,
  pitchText,
  RATED_TOGETHER,
  rankAndFlag,
  required,
  routingOf,
  strengthOf,
  urgencyOf,
} from "@ideasmith/rubrics";
import { todayOf } from "../effects.ts";
import {
  type Candidate,
  type DiscoveryContext,
  findingsIn,
  productOf,
  type Target,
  teamContextOf,
} from "./discovery-context.ts";
import { newSourcesOf } from "./duplicates.ts";

const findingsOf = (candidate: Candidate, target: Target): Finding[] =>
  findingsIn(target).filter(({ id }) => candidate.findings.includes(id));

const contraryTo = ({ against, findings }: Candidate, target: Target): Finding[] =>
  findingsIn(target).filter(({ id }) => against.includes(id) && !findings.includes(id));

function scoredIdea(
  candidate: Candidate,
  { scores, reasons }: Rating,
  target: Target,
  discovery: DiscoveryContext,
): ScoredIdea {
  const { slug, pitch, segment, findings: ids, earlier } = candidate;
  const findings = findingsOf(candidate, target);
  const evidence = evidenceIn(mergeMarks(earlier?.marks ?? [], marksOf(findings.flatMap(({ sources }) => sources))));
  // An imported idea has a strength but no sources.
  const strength =
    earlier?.marks.length === 0 ? Math.max(earlier.evidence, strengthOf(evidence)) : strengthOf(evidence);
  const urgentBecause = urgencyOf(findings, strength, todayOf(discovery));
  const kind = kindOf(target.scope);
  return {
    slug,
    kind,
    product: productOf(target),
    segment,
    ...pitch,
    findings: ids,
    against: contraryTo(candidate, target).flatMap(({ claim, sources }) =>
      sources.slice(0, 1).map((source) => ({ ...source, claim })),
    ),
    reasons,
    ...routingOf(kind, scores, strength, evidence, discovery.request.thresholds),
    urgent: urgentBecause !== null,
    urgentBecause,
    flagged: false,
    before: earlier ? { route: earlier.route, composite: earlier.composite, status: earlier.status } : null,
    newSources: newSourcesOf(candidate, target),
  };
}

async function rate(
  group: Candidate[],
  id: string,
  target: Target,
  discovery: DiscoveryContext,
): Promise<ScoredIdea[]> {
  const ideas = group.map((candidate) => ({
    text: pitchText(candidate.pitch),
    claims: [
      ...new Set([
        ...findingsOf(candidate, target).map(findingText),
        ...contraryTo(candidate, target).map((finding) => `Against it: ${findingText(finding)}`),
        ...(candidate.earlier?.due?.claims ?? []),
      ]),
    ],
  }));
  const { ratings } = await discovery.effects.perform(id, {
    kind: "rating",
    input: { setting: teamContextOf(target, discovery), ideas },
  });
  return group.map((candidate, index) =>
    scoredIdea(candidate, required(ratings[index], "a rating"), target, discovery),
  );
}

export async function scoreAndRoute(discovery: DiscoveryContext): Promise<{ scored: ScoredIdea[] }> {
  const groups = discovery.targets.flatMap((target) =>
    inGroupsOf(RATED_TOGETHER, target.candidates).map((group, index) =>
      rate(group, `${target.id}-rating-${index + 1}`, target, discovery),
    ),
  );
  const ideas = rankAndFlag((await Promise.all(groups)).flat());
  await discovery.effects.note("routes", { kind: "routes", ideas });
  return { scored: ideas };
}
