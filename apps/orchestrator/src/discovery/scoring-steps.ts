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
  type ScopeWork,
  teamContextOf,
} from "./discovery-context.ts";
import { newSourcesOf } from "./duplicates.ts";

const findingsOf = (candidate: Candidate, field: ScopeWork): Finding[] =>
  findingsIn(field).filter(({ id }) => candidate.findings.includes(id));

const contraryTo = ({ against, findings }: Candidate, field: ScopeWork): Finding[] =>
  findingsIn(field).filter(({ id }) => against.includes(id) && !findings.includes(id));

function scoredIdea(
  candidate: Candidate,
  { scores, reasons }: Rating,
  field: ScopeWork,
  discovery: DiscoveryContext,
): ScoredIdea {
  const { slug, pitch, segment, findings: ids, earlier } = candidate;
  const findings = findingsOf(candidate, field);
  const evidence = evidenceIn(mergeMarks(earlier?.marks ?? [], marksOf(findings.flatMap(({ sources }) => sources))));
  // An imported idea has a strength but no sources.
  const strength =
    earlier?.marks.length === 0 ? Math.max(earlier.evidence, strengthOf(evidence)) : strengthOf(evidence);
  const urgentBecause = urgencyOf(findings, strength, todayOf(discovery));
  const kind = kindOf(field.scope);
  return {
    slug,
    kind,
    product: productOf(field),
    segment,
    ...pitch,
    findings: ids,
    against: contraryTo(candidate, field).flatMap(({ claim, sources }) =>
      sources.slice(0, 1).map((source) => ({ ...source, claim })),
    ),
    reasons,
    ...routingOf(kind, scores, strength, evidence, discovery.request.thresholds),
    urgent: urgentBecause !== null,
    urgentBecause,
    flagged: false,
    before: earlier ? { route: earlier.route, composite: earlier.composite, status: earlier.status } : null,
    newSources: newSourcesOf(candidate, field),
  };
}

async function rate(
  group: Candidate[],
  id: string,
  field: ScopeWork,
  discovery: DiscoveryContext,
): Promise<ScoredIdea[]> {
  const ideas = group.map((candidate) => ({
    text: pitchText(candidate.pitch),
    claims: [
      ...new Set([
        ...findingsOf(candidate, field).map(findingText),
        ...contraryTo(candidate, field).map((finding) => `Against it: ${findingText(finding)}`),
        ...(candidate.earlier?.due?.claims ?? []),
      ]),
    ],
  }));
  const { ratings } = await discovery.effects.perform(id, {
    kind: "rating",
    input: { setting: teamContextOf(field, discovery), ideas },
  });
  return group.map((candidate, index) => scoredIdea(candidate, required(ratings[index], "a rating"), field, discovery));
}

export async function scoreAndRoute(discovery: DiscoveryContext): Promise<ScoredIdea[]> {
  const groups = discovery.fields.flatMap((field) =>
    inGroupsOf(RATED_TOGETHER, field.candidates).map((group, index) =>
      rate(group, `${field.id}-rating-${index + 1}`, field, discovery),
    ),
  );
  const ideas = rankAndFlag((await Promise.all(groups)).flat());
  return (await discovery.effects.note("routes", { kind: "routes", ideas })).ideas;
}
