import type { Angle, IdeaKind, Lookup, Scope, Segment, Watched } from "@ideasmith/protocol";

interface Brief {
  kind: IdeaKind;
  asks: string;
  /** The best first. */
  angles: Angle[];
}

export const SEGMENTS: Record<Segment, Brief> = {
  competitive: {
    kind: "feature",
    asks: "What rivals shipped in the last 30 days, what they announced, what their users ask for, and which technology they adopt or drop.",
    angles: ["research", "news", "launches", "companies"],
  },
  technology: {
    kind: "feature",
    asks: "New releases of the product's dependencies, new libraries, and better AI models that it could use.",
    angles: ["web", "code"],
  },
  "user-signal": {
    kind: "feature",
    asks: "What people who do this job complain of, and the workflows and workarounds that they build around products like it.",
    angles: ["community", "web", "code"],
  },
  industry: {
    kind: "feature",
    asks: "Changed practice, standards and regulation in the product's field, and patterns among similar products.",
    angles: ["research", "papers", "launches"],
  },
  "market-gap": {
    kind: "product",
    asks: "Unmet problems, work that is held together with scripts and spreadsheets, and tools that people complain of.",
    angles: ["research", "community"],
  },
  "emerging-tech": {
    kind: "product",
    asks: "Kinds of product that new AI or infrastructure has just made possible, and holes in open source.",
    angles: ["research", "news", "code", "launches"],
  },
  adjacent: {
    kind: "product",
    asks: "Where the team's own patterns would serve another trade, and integrations or internal tools that could be products.",
    angles: ["web", "companies"],
  },
  regulatory: {
    kind: "product",
    asks: "New rules and standards that people will need tools to meet, with their deadlines.",
    angles: ["research", "news"],
  },
};

export const kindOf = ({ profile }: Pick<Scope, "profile">): IdeaKind => (profile ? "feature" : "product");

export const segmentsOf = (scope: Scope): Segment[] =>
  (Object.keys(SEGMENTS) as Segment[]).filter((segment) => SEGMENTS[segment].kind === kindOf(scope));

const READ_IN: Record<Watched["role"], Segment[]> = {
  rival: ["competitive", "market-gap"],
  dependency: ["technology"],
  industry: ["industry", "emerging-tech"],
  regulatory: ["industry", "regulatory"],
};

/** Where something that is watched announces its news. */
export function newsLookupsOf({ repo, feeds }: Watched): Lookup[] {
  return [
    ...(repo ? [{ want: "releases" as const, repo }] : []),
    ...feeds.map((url) => ({ want: "feed" as const, url })),
  ];
}

function lookupsOf(watched: Watched): Lookup[] {
  const { role, site, repo, feeds, pages } = watched;
  const lookups = [...newsLookupsOf(watched), ...pages.map((url) => ({ want: "page" as const, url }))];
  if (role !== "rival") return lookups;
  if (repo) lookups.push({ want: "issues", repo, include: [], exclude: [] });
  if (site && feeds.length + pages.length === 0) lookups.push({ want: "site", url: site });
  return site ? [...lookups, { want: "stack", url: site }] : lookups;
}

/** What a segment reads anew in every run. */
export function watchLookupsOf({ watched }: Scope, segment: Segment): Lookup[] {
  return watched.filter(({ role }) => READ_IN[role].includes(segment)).flatMap(lookupsOf);
}

export function customerLookupsOf({ customers }: Scope): Lookup[] {
  return customers.repos.flatMap((repo) => [
    { want: "issues" as const, ...repo },
    { want: "discussions" as const, ...repo },
  ]);
}

const LIBRARIES_LOOKED_UP = 2;

export function docsLookupsOf({ profile, watched }: Scope, segment: Segment): Lookup[] {
  if (segment !== "technology") return [];
  const key = watched.filter(({ role }) => role === "dependency").map(({ name }) => name);
  return [...new Set([...key, ...(profile?.stack ?? [])])]
    .slice(0, LIBRARIES_LOOKED_UP)
    .map((library) => ({ want: "docs", library, question: "new features in the latest release" }));
}
