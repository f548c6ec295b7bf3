import { type Casting, type Effort, type ModelWishes, Seat, type SeatWishes } from "@ideasmith/protocol";

/** One source after another, the later winning. A judge model fills every seat but the contender's. */
export function mergeWishes(...sources: ModelWishes[]): SeatWishes {
  const merged: SeatWishes = {};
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

export function castingOf(defaultModel: string, ...sources: ModelWishes[]): Casting {
  const wishes = mergeWishes(...sources);
  const usualEffort = (seat: Seat): Effort => (seat === "intake" ? "low" : "high");
  return Object.fromEntries(
    Seat.options.map((seat) => [seat, { model: defaultModel, effort: usualEffort(seat), ...wishes[seat] }]),
  ) as Casting;
}
