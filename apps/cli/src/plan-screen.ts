import type { EvalRequest, ForgeRequest, JobRequest } from "@ideasmith/protocol";
import { type Block, list, paragraph } from "@ideasmith/reports";
import { counted, cutTo, listed, oneLine, READINGS_OF_A_CASE, seedingsOf, subjectOf } from "@ideasmith/rubrics";

function forgeTitle({ mode, judging, panel }: ForgeRequest, runs: number | undefined): string {
  const readings = judging === "single" ? "one reading of each match" : "each match read in both orders";
  return `${runs ? counted(runs, "forge") : "A forge"} of ${seedingsOf(mode).length} contenders, with ${readings}${panel ? " and a panel for the final" : ""}`;
}

/** `runs` is given for a batch. */
export function titleOf(request: JobRequest, runs?: number): string {
  switch (request.kind) {
    case "forge":
      return forgeTitle(request, runs);
    case "discover":
      return subjectOf(request);
    case "eval":
      return request.ideas.length > 0
        ? `${subjectOf(request)}, in ${request.forge.mode} mode: ${request.arms.join(", ")}`
        : subjectOf(request);
    case "diagnose":
      return runs
        ? counted(runs, "diagnosis", "diagnoses")
        : `A diagnosis${request.dossier.scores ? "" : ", with scoring"}`;
    case "run": {
      const ideas = request.top === null ? "the idea that you pick" : `the best ${request.top}`;
      const first = request.discovery
        ? `${subjectOf(request.discovery)}; then for ${ideas}, a diagnosis`
        : "A diagnosis";
      return `${first}, and unless that is fatal, a ${request.forge.mode} forge`;
    }
  }
}

export const researches = (request: JobRequest): boolean => request.kind !== "eval" && request.sources !== undefined;

/** Whether the number of calls is known beforehand. */
export const isExact = (request: JobRequest): boolean =>
  request.kind === "eval" ? request.ideas.length === 0 : !researches(request);

/** What will limit the result. */
export function notesOn(request: JobRequest): string[] {
  if (request.kind === "run") return request.discovery?.notes ?? [];
  return request.kind === "discover" ? request.notes : [];
}

function evalAdvice({ forge, arms, controls, referees }: EvalRequest): string[] {
  const ofControls = READINGS_OF_A_CASE * controls.length * referees.length;
  const savers = [
    ...(forge.mode === "full" ? ["--lite"] : []),
    ...(arms.length > 2 ? ["--arms"] : []),
    ...(ofControls > 0 ? ["--controls"] : []),
  ];
  return [
    ...(ofControls > 0
      ? [`The first ${ofControls} calls are controls, which test whether the models can judge at all.`]
      : []),
    `${savers.length > 0 ? `${listed(savers)} can make it cheaper. ` : ""}\`ideasmith show\` prints the results so far.`,
  ];
}

/** Cheaper or better ways to the same end. */
export function adviceOn(request: JobRequest): string[] {
  switch (request.kind) {
    case "forge": {
      const lite =
        request.mode === "full" ? "--lite takes four contenders, for under half the calls." : "This is a --lite forge.";
      return [`${lite} An idea with little at stake may need no more than \`ideasmith diagnose\`.`];
    }
    case "eval":
      return request.ideas.length > 0 ? evalAdvice(request) : [];
    case "diagnose":
      return request.dossier.scores ? ["--offline applies the rules alone, free of charge."] : [];
    case "run":
      return [
        ...(request.discovery ? adviceOn(request.discovery) : []),
        ...(request.forge.mode === "full"
          ? ["--lite forges with four contenders, for under half of the forge's calls."]
          : []),
      ];
    case "discover": {
      const isAimless =
        request.scopes.some(({ profile }) => !profile) &&
        [request.focus, request.themes, request.portfolio].flat().length === 0;
      return isAimless ? ['With no --focus, the model picks the markets. Try --focus "a market that you know".'] : [];
    }
  }
}

const IDEAS_SHOWN = 10;

/** So that a heading or a note that was taken for an idea is seen before it is paid for. */
export const ideasRead = (ideas: readonly string[]): Block[] => [
  paragraph(
    ideas.length > IDEAS_SHOWN ? `The first ${IDEAS_SHOWN} ideas, as they were read:` : "The ideas, as they were read:",
  ),
  list(ideas.slice(0, IDEAS_SHOWN).map((idea) => cutTo(oneLine(idea), 100))),
];
