import {
  type Digest,
  type DiscoveryRequest,
  type DiscoverySubmission,
  type ForgeRequest,
  type ForgeSubmission,
  InputError,
  type JobRequest,
  type Submission,
  sourcesNamed,
} from "@ideasmith/protocol";
import { DEFAULT_AXES, DEFAULT_THRESHOLDS } from "@ideasmith/rubrics";

function forgeRequestOf(submission: ForgeSubmission): ForgeRequest {
  const { idea, lite, full, panel = false, force = false, constraint = [], axes = [...DEFAULT_AXES] } = submission;
  const modes = new Set([submission.mode, lite && "lite", full && "full"]);
  if (modes.has("lite") && modes.has("full")) throw new InputError("A forge cannot be both lite and full.");
  const mode = modes.has("lite") ? "lite" : "full";
  const judging = submission.judging ?? (mode === "full" ? "both-orders" : "single");
  const language = submission.language ?? null;
  return { kind: "forge", idea, mode, judging, panel, force, constraints: [constraint].flat(), language, axes };
}

const NO_WORKSPACE: Digest = {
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

function discoveryRequestOf({ workspace, focus = [], sources, language }: DiscoverySubmission): DiscoveryRequest {
  return {
    kind: "discover",
    ...(workspace ?? NO_WORKSPACE),
    focus: [focus].flat(),
    sources: sourcesNamed(sources),
    language: language ?? null,
  };
}

/** What a submission asks for, with every default filled in. */
export function requestOf(submission: Submission): JobRequest {
  switch (submission.kind) {
    case "forge":
      return forgeRequestOf(submission);
    case "discover":
      return discoveryRequestOf(submission);
  }
}
