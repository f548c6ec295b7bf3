import {
  Arm,
  type ChainRequest,
  type ChainSubmission,
  type DiagnosisRequest,
  type DiagnosisSubmission,
  type DiscoveryRequest,
  type DiscoverySubmission,
  type EvalRequest,
  type EvalSubmission,
  type ForgeRequest,
  type ForgeSubmission,
  InputError,
  type JobRequest,
  Mode,
  Referee,
  type Submission,
  sourcesNamed,
  type WorkspaceDigest,
} from "@ideasmith/protocol";
import { controlCases, DEFAULT_AXES, DEFAULT_THRESHOLDS, EMPTY_DOSSIER, plantedIdeas } from "@ideasmith/rubrics";

function evidenceOf({ evidence, note }: ForgeSubmission): ForgeRequest["evidence"] {
  if (note === undefined) return evidence;
  const weaknesses = [
    { name: "the founder's own objection", text: note, isGap: false },
    ...(evidence?.weaknesses ?? []),
  ];
  return { findings: [], pivots: [], ...evidence, weaknesses: weaknesses.slice(0, 20) };
}

function forgeRequestOf(submission: ForgeSubmission): ForgeRequest {
  const { idea, lite, full, panel = false, force = false, constraint = [], axes = [...DEFAULT_AXES] } = submission;
  const modes = new Set([submission.mode, lite && "lite", full && "full"]);
  if (modes.has("lite") && modes.has("full")) throw new InputError("A forge cannot be both lite and full.");
  const mode = modes.has("lite") ? "lite" : "full";
  const judging = submission.judging ?? (mode === "full" ? "both-orders" : "single");
  const language = submission.language ?? null;
  const { research, sources } = submission;
  if (sourcesNamed(sources)?.length && !research) throw new InputError("A forge asks sources only with --research.");
  const researched = { evidence: evidenceOf(submission), sources: research ? sourcesNamed(sources) : undefined };
  return {
    kind: "forge",
    idea,
    mode,
    judging,
    panel,
    force,
    constraints: [constraint].flat(),
    language,
    axes,
    ...researched,
  };
}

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

function discoveryRequestOf({ workspace, focus = [], sources, language }: DiscoverySubmission): DiscoveryRequest {
  return {
    kind: "discover",
    ...(workspace ?? NO_WORKSPACE),
    focus: [focus].flat(),
    sources: sourcesNamed(sources),
    language: language ?? null,
  };
}

function diagnosisRequestOf(submission: DiagnosisSubmission): DiagnosisRequest {
  const {
    idea,
    dossier = EMPTY_DOSSIER,
    cause = {},
    pivots = true,
    force = false,
    sources,
    language = null,
  } = submission;
  return { kind: "diagnose", idea, dossier, causes: cause, pivots, force, sources: sourcesNamed(sources), language };
}

function pipelineRequestOf({ mode, top, ...submission }: ChainSubmission): ChainRequest {
  const { idea = "", focus = [], language = null } = submission;
  if (idea && (top !== undefined || focus.length > 0))
    throw new InputError("With an idea there is no discovery, so top and focus have no place.");
  const diagnosis = diagnosisRequestOf({ ...submission, kind: "diagnose", idea });
  return {
    kind: "run",
    discovery: idea ? null : discoveryRequestOf({ ...submission, kind: "discover" }),
    top: top ?? null,
    diagnosis,
    forge: forgeRequestOf({ ...submission, kind: "forge", idea, sources: undefined, mode: Mode.safeParse(mode).data }),
    sources: diagnosis.sources,
    language,
  };
}

const USUAL_CONTROLS = 8;

function evalRequestOf(submission: EvalSubmission): EvalRequest {
  const { ideas = [], planted = 0, controls = USUAL_CONTROLS, language = null } = submission;
  const arms = Arm.options.filter((arm) => submission.arms?.includes(arm) ?? true);
  if (arms.length < 2) throw new InputError("An evaluation needs two arms or more.");
  if (arms.includes("refined") && !arms.includes("forge")) {
    throw new InputError("The arm refined spends what the forge spent, so it needs the arm forge.");
  }
  if (ideas.length + planted + controls === 0) throw new InputError("An evaluation needs ideas or controls.");
  return {
    kind: "eval",
    // An idea that came twice would count as two, and narrow the interval.
    ideas: [...[...new Set(ideas)].map((idea) => ({ idea, planted: null })), ...plantedIdeas(planted)],
    arms,
    controls: controlCases(controls),
    referees: Referee.options.filter((referee) => submission.referees?.includes(referee) ?? true),
    // No idea may stop the others to ask a question.
    forge: forgeRequestOf({ ...submission, kind: "forge", idea: "", force: true }),
    language,
  };
}

/** What a submission asks for, with every default filled in. */
export function requestOf(submission: Submission): JobRequest {
  switch (submission.kind) {
    case "forge":
      return forgeRequestOf(submission);
    case "discover":
      return discoveryRequestOf(submission);
    case "diagnose":
      return diagnosisRequestOf(submission);
    case "run":
      return pipelineRequestOf(submission);
    case "eval":
      return evalRequestOf(submission);
  }
}
