import { type Effort, type ModelChoices, type ModelOptions, Seat, type SeatOptions } from "@ideasmith/protocol";

/** One source after another, the later winning. A judge model fills every seat but the contender's. */
export function mergeModelOptions(...sources: ModelOptions[]): SeatOptions {
  const merged: SeatOptions = {};
  for (const { model, judgeModel, models } of sources) {
    for (const seat of Seat.options) {
      const judges = seat === "contender" ? undefined : (models?.judge?.model ?? judgeModel);
      const named = models?.[seat]?.model ?? judges ?? model;
      const effort = models?.[seat]?.effort ?? (seat.startsWith("panel") ? models?.judge?.effort : undefined);
      if (named) merged[seat] = { ...merged[seat], model: named };
      if (effort) merged[seat] = { ...merged[seat], effort };
    }
  }
  return merged;
}

export function chooseModels(defaultModel: string, ...sources: ModelOptions[]): ModelChoices {
  const options = mergeModelOptions(...sources);
  const usualEffort = (seat: Seat): Effort => (seat === "intake" ? "low" : "high");
  return Object.fromEntries(
    Seat.options.map((seat) => [seat, { model: defaultModel, effort: usualEffort(seat), ...options[seat] }]),
  ) as ModelChoices;
}
