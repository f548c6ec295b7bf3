import { type DiscoveryInput, type DiscoveryRequest, sourcesNamed, type WorkspaceDigest } from "@ideasmith/protocol";
import { DEFAULT_THRESHOLDS } from "./routes.ts";

const NO_WORKSPACE: WorkspaceDigest = {
  scopes: [
    {
      profile: null,
      watched: [],
      customers: { repos: [], signals: [], counts: [] },
      earlier: [],
      reusable: {},
      fingerprint: "",
    },
  ],
  themes: [],
  constraints: [],
  portfolio: [],
  thresholds: DEFAULT_THRESHOLDS,
  copies: [],
  otherSlugs: [],
  notes: [
    "This job was published, and has no workspace: it is product mode only, with no earlier ideas and no customer signals.",
  ],
};

export function resolveDiscovery({ workspace, focus = [], sources, language }: DiscoveryInput): DiscoveryRequest {
  return {
    kind: "discover",
    ...(workspace ?? NO_WORKSPACE),
    focus: [focus].flat(),
    sources: sourcesNamed(sources),
    language: language ?? null,
  };
}
