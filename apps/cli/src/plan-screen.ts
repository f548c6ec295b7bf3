import type { ForgeRequest, JobRequest } from "@ideasmith/protocol";
import { counted, seedingsOf, subjectOf } from "@ideasmith/rubrics";

function forgeTitle({ mode, judging, panel }: ForgeRequest, runs: number | undefined): string {
  const readings = judging === "single" ? "one reading of each match" : "each match read in both orders";
  return `${runs ? counted(runs, "forge") : "A forge"} of ${seedingsOf(mode).length} contenders, with ${readings}${panel ? " and a panel for the final" : ""}`;
}

/** `runs` is given for a batch. */
export function titleOf(request: JobRequest, runs?: number): string {
  return request.kind === "forge" ? forgeTitle(request, runs) : subjectOf(request);
}

/** Cheaper ways to the same end, and what will limit the result. */
export function adviceOn(request: JobRequest): string[] {
  switch (request.kind) {
    case "forge": {
      const lite =
        request.mode === "full" ? "--lite takes four contenders, for under half the calls." : "This is a --lite forge.";
      return [`${lite} An idea with little at stake may need no tournament at all.`];
    }
    case "discover": {
      const isAimless =
        request.scopes.some(({ profile }) => !profile) &&
        [request.focus, request.themes, request.portfolio].flat().length === 0;
      return [
        ...request.notes,
        ...(isAimless ? ['With no --focus, the model picks the markets. Try --focus "a market that you know".'] : []),
      ];
    }
  }
}
