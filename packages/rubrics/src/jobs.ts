import { type JobRequest, ORCHESTRATOR, type SwarmRole } from "@ideasmith/protocol";
import { counted, listed, oneLine } from "./text/segments.ts";

/** The sources that a job may ask: none, those named, or with null all that there are. */
export const sourcesOf = (request: JobRequest): string[] | null =>
  request.kind === "eval" || request.sources === undefined ? [] : request.sources;

export const rolesOf = (request: JobRequest): SwarmRole[] => [
  ORCHESTRATOR,
  "contender",
  "judge",
  ...(sourcesOf(request)?.length === 0 ? [] : (["research"] as const)),
];

/** What a run is about, for a list. */
export function subjectOf(request: JobRequest): string {
  if (request.kind === "run") return subjectOf(request.discovery ?? request.diagnosis);
  if (request.kind === "eval") {
    return request.ideas.length > 0
      ? `An evaluation on ${counted(request.ideas.length, "idea")}`
      : "A check of the judging";
  }
  if (request.kind !== "discover") return oneLine(request.idea);
  const scopes = request.scopes.map(({ profile }) => (profile ? `features for ${profile.name}` : "new products"));
  return oneLine(`Discover ${listed(scopes)}${request.focus.length > 0 ? `: ${request.focus.join("; ")}` : ""}`);
}
