import type { ClosingCheck, Judging, Stage } from "@ideasmith/protocol";
import { required } from "../required.ts";
import { readingOrders } from "./verdict.ts";

export type Stages = Record<Stage, string>;

/** The final text stands first in one order and last in the other, so no favourite position can pick it twice. */
export function closingOrders({ seed, champion, final }: Stages, judging: Judging): [string, string, string][] {
  return readingOrders([final, champion], judging, `${seed}/closing`).map(([first, last]) => [first, seed, last]);
}

/** Where two stages have the same text, picking it counts for the later one. A pick is null where its reading failed. */
export function closingCheckOf(
  stages: Stages,
  picks: readonly ({ best: string; grounds: string } | null)[],
): ClosingCheck {
  const latestFirst: Stage[] = ["final", "champion", "seed"];
  const readings = picks
    .filter((pick) => pick !== null)
    .map(({ best, grounds }) => {
      const picked = latestFirst.find((stage) => stages[stage] === best);
      return { picked: required(picked, "the text that the judge picked"), text: best, grounds };
    });
  if (readings.length < picks.length) return { readings, outcome: "not-checked" };
  const forFinal = readings.filter(({ picked }) => picked === "final").length;
  if (forFinal === readings.length) return { readings, outcome: "final-preferred" };
  return { readings, outcome: forFinal === 0 ? "final-not-preferred" : "close-call" };
}

/** The text that every reading picked. On a split, or where a reading failed, the final text stands. */
export function pickedStage({ readings, outcome }: ClosingCheck): Stage {
  const [first = "final", ...others] = new Set(readings.map(({ picked }) => picked));
  return outcome === "not-checked" || others.length > 0 ? "final" : first;
}
