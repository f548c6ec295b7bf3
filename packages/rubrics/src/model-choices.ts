import { type Effort, type ModelChoices, type ModelOptions, Seat, type SeatOptions } from "@ideasmith/protocol";
import { recordFor } from "./lists.ts";

/** The model that a seat takes from its side, where it has none of its own. */
function sideModel(seat: Seat, { judgeModel, debateModel, models }: ModelOptions): string | undefined {
  if (seat === "contender") return undefined;
  return seat === "debate" ? (debateModel ?? models?.contender?.model) : (models?.judge?.model ?? judgeModel);
}

const judgesMatches = (seat: Seat): boolean => seat === "match" || seat.startsWith("panel");

/** One source after another, the later winning. */
export function mergeModelOptions(...sources: ModelOptions[]): SeatOptions {
  const merged: SeatOptions = {};
  for (const source of sources) {
    const { model, models } = source;
    for (const seat of Seat.options) {
      const named = models?.[seat]?.model ?? sideModel(seat, source) ?? model;
      const effort = models?.[seat]?.effort ?? (judgesMatches(seat) ? models?.judge?.effort : undefined);
      if (named) merged[seat] = { ...merged[seat], model: named };
      if (effort) merged[seat] = { ...merged[seat], effort };
    }
  }
  return merged;
}

const USUAL_EFFORTS: Partial<Record<Seat, Effort>> = { intake: "low", debate: "low", match: "medium" };

export function chooseModels(defaultModel: string, ...sources: ModelOptions[]): ModelChoices {
  const options = mergeModelOptions(...sources);
  return recordFor(Seat.options, (seat) => ({
    model: options[seat]?.model ?? defaultModel,
    effort: options[seat]?.effort ?? USUAL_EFFORTS[seat] ?? "high",
  }));
}
