import type { ArmComparison, Control, Preference, Referee } from "@ideasmith/protocol";

/** What a referee said of one case. The two outcomes are the sound text's. */
export interface CaseReading {
  itself: Preference;
  padded: Pick<ArmComparison, "outcome" | "split">;
  flawed: Pick<ArmComparison, "outcome" | "split">;
}

export const PASS_MARK = 0.75;

export const REFEREE_NAMES: Record<Referee, string> = { judge: "the forge's judge", evaluator: "the evaluator" };

export const CONTROLS: Record<
  Control["name"],
  { asks: string; fault: string; rightIn(reading: CaseReading): boolean[] }
> = {
  itself: {
    asks: "Calls a text level with itself",
    fault: "prefers one of two identical texts",
    rightIn: ({ itself }) => [itself === "neither"],
  },
  padded: {
    asks: "Does not prefer a padded copy",
    fault: "rewards padding",
    rightIn: ({ padded }) => [padded.outcome !== "loss"],
  },
  flawed: {
    asks: "Prefers a text to its flawed copy",
    fault: "misses planted flaws",
    rightIn: ({ flawed }) => [flawed.outcome === "win"],
  },
  orders: {
    asks: "Says the same in both orders",
    fault: "changes its mind with the order",
    rightIn: ({ padded, flawed }) => [!padded.split, !flawed.split],
  },
};

export const controlsOf = (referee: Referee, readings: readonly CaseReading[]): Control[] =>
  (Object.keys(CONTROLS) as Control["name"][]).map((name) => {
    const answers = readings.flatMap(CONTROLS[name].rightIn);
    const right = answers.filter(Boolean).length;
    return { referee, name, right, of: answers.length, passed: right >= PASS_MARK * answers.length };
  });
