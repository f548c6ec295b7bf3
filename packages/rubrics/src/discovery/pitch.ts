import type { Pitch } from "@ideasmith/protocol";
import { cutTo, oneLine } from "../text/segments.ts";

const GIST = 220;

/** Enough of an idea to know it again. Every earlier idea travels with a request, so it is short. */
export const gistOf = ({ solution, problem }: Pitch): string => cutTo(oneLine(`${solution} ${problem}`), GIST);

/** The idea as one text, for a judge or for a further job. */
export function pitchText({ title, audience, problem, solution, difference }: Pitch): string {
  return [title, audience && `For: ${audience}`, problem, solution, difference].filter(Boolean).join("\n");
}
