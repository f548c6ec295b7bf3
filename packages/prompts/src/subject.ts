import type { Lane } from "@ideasmith/protocol";
import { data } from "./data.ts";

/** What every call of a diagnosis knows. */
export function subjectBriefing({
  idea,
  lane,
  language,
}: {
  idea: string;
  lane: Lane;
  language: string | null;
}): string[] {
  return [
    data("the founder's idea", idea),
    data("sold to", lane === "b2b" ? "businesses" : "consumers"),
    data("language", language ?? "(that of the idea)"),
  ];
}
