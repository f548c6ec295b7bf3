import type { Citation, Duplicate, EarlierIdea, Pitch } from "@ideasmith/protocol";
import { distinct, freeSlug, gistOf, MOST_RESCORED, pageOf, Shortlist } from "@ideasmith/rubrics";
import {
  type Candidate,
  type DiscoveryContext,
  findingsIn,
  productOf,
  type Target,
  type Targets,
} from "./discovery-context.ts";

type Proposed = Target["proposed"][number];

/** Something that a new idea may repeat. */
type Known = { title: string; text: string } & (
  | { earlier: EarlierIdea }
  | { proposed: Proposed }
  | { ofProduct: true }
);

const SHORTLISTED = 3;

const textOf = (pitch: Pitch): string => `${pitch.title}. ${gistOf(pitch)}`;

/** For each idea that rests on a finding, what it repeats, if anything. An index shortlists, and a judge confirms. */
async function matchesIn(target: Target, { effects }: DiscoveryContext): Promise<Map<Proposed, Known | undefined>> {
  const { earlier, profile } = target.scope;
  const index = new Shortlist<Known>();
  const byTitle = new Map<string, Known>();
  const learn = (known: Known): void => {
    index.add(known, known.text);
    if (!byTitle.has(known.title.toLowerCase())) byTitle.set(known.title.toLowerCase(), known);
  };
  for (const one of earlier) learn({ title: one.title, text: `${one.title}. ${one.gist}`, earlier: one });
  for (const text of profile
    ? [...profile.shipped, ...profile.backlog, ...statementsIn(`${profile.description}\n${profile.documents ?? ""}`)]
    : [])
    learn({ title: text, text, ofProduct: true });

  const matches = new Map<Proposed, Known | undefined>();
  const pairs: [Proposed, Known][] = [];
  for (const proposed of target.proposed.filter(({ findings }) => findings.length > 0)) {
    const { title } = proposed.pitch;
    const text = textOf(proposed.pitch);
    const namesake = byTitle.get(title.toLowerCase());
    matches.set(proposed, namesake);
    if (!namesake) pairs.push(...index.nearest(text, SHORTLISTED).map((known): [Proposed, Known] => [proposed, known]));
    learn({ title, text, proposed });
  }
  if (pairs.length === 0) return matches;

  const { same } = await effects.perform(`${target.id}-duplicates`, {
    kind: "duplicates",
    input: { pairs: pairs.map(([{ pitch }, { text }]) => [textOf(pitch), text]) },
    fallback: { same: [] },
  });
  // What a person has ruled on outweighs a twin in this run, which might otherwise carry a rejected idea past them.
  const confirmed = pairs
    .filter((_, n) => same[n])
    .sort(([, a], [, b]) => Number("proposed" in a) - Number("proposed" in b));
  for (const [proposed, known] of confirmed) matches.set(proposed, matches.get(proposed) ?? known);
  return matches;
}

const statementsIn = (description: string): string[] =>
  description.split(/\n+|(?<=[.!?。])\s+/).filter((line) => line.length > 20);

/** The sources behind a candidate's findings that the earlier idea did not have. */
export function newSourcesOf(
  { earlier, findings }: Pick<Candidate, "earlier" | "findings">,
  target: Target,
): Citation[] {
  if (!earlier) return [];
  const had = new Set(earlier.marks.map(({ page }) => page));
  const sources = findingsIn(target).flatMap(({ id, sources }) => (findings.includes(id) ? sources : []));
  return distinct(sources, pageOf).filter((source) => !source.secondHand && !had.has(pageOf(source)));
}

/** Folds each idea into the one that it repeats, and keeps an earlier idea only where it has gained a source. */
function sortOut(
  target: Target,
  matches: Map<Proposed, Known | undefined>,
  taken: Set<string>,
): Pick<Target, "candidates" | "duplicates"> {
  const duplicates: Duplicate[] = [];
  const log = ({ title }: Pitch, sameAs: string, where: Duplicate["where"]): void =>
    void duplicates.push({ title, product: productOf(target), sameAs, where });
  const clusterOf = new Map<Proposed | EarlierIdea, Candidate>();

  for (const [proposed, match] of matches) {
    const twin =
      match && ("ofProduct" in match ? undefined : clusterOf.get("earlier" in match ? match.earlier : match.proposed));
    if (twin) {
      twin.findings = [...new Set([...twin.findings, ...proposed.findings])];
      twin.against = [...new Set([...twin.against, ...proposed.against])];
      clusterOf.set(proposed, twin);
      log(proposed.pitch, twin.slug, "this-run");
    } else if (match && !("earlier" in match)) {
      log(proposed.pitch, match.title, "product");
    } else {
      const candidate = match
        ? { ...proposed, slug: match.earlier.slug, earlier: match.earlier }
        : { ...proposed, slug: freeSlug(proposed.pitch.title, taken) };
      clusterOf.set(proposed, candidate);
      if (match) clusterOf.set(match.earlier, candidate);
    }
  }

  const candidates = [...new Set(clusterOf.values())].filter((candidate) => {
    const { earlier, pitch } = candidate;
    if (!earlier || (earlier.status !== "approved" && newSourcesOf(candidate, target).length > 0)) return true;
    log(pitch, earlier.slug, earlier.status === "rejected" ? "rejected" : "earlier");
    return false;
  });
  return { candidates, duplicates };
}

/** Earlier ideas with new evidence come first, and those whose turn it is fill what room is left. */
function withDueIdeas(targets: Target[]): Target[] {
  const isRescored = ({ earlier }: Candidate): boolean => earlier !== undefined && earlier.status !== "rejected";
  let room = MOST_RESCORED - targets.flatMap(({ candidates }) => candidates.filter(isRescored)).length;
  return targets.map((target) => {
    const waiting = target.scope.earlier.filter(
      (one) => one.due && !target.candidates.some(({ earlier }) => earlier === one),
    );
    const due = waiting.flatMap((earlier) =>
      earlier.due && room-- > 0
        ? [
            {
              slug: earlier.slug,
              pitch: earlier.due.pitch,
              segment: earlier.due.segment,
              findings: [],
              against: [],
              earlier,
            },
          ]
        : [],
    );
    return { ...target, candidates: [...target.candidates, ...due] };
  });
}

export async function cluster(discovery: DiscoveryContext): Promise<Targets> {
  const { targets, request } = discovery;
  const matches = await Promise.all(targets.map((target) => matchesIn(target, discovery)));
  const taken = new Set([
    ...request.otherSlugs,
    ...targets.flatMap(({ scope }) => scope.earlier.map(({ slug }) => slug)),
  ]);
  const sorted = targets.map((target, index) => ({
    ...target,
    ...sortOut(target, matches[index] ?? new Map(), taken),
  }));
  return { targets: withDueIdeas(sorted) };
}
