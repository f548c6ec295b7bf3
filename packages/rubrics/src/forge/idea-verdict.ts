import type { IdeaVerdict, Numbers } from "@ideasmith/protocol";
import { losesMoney } from "./numbers.ts";

/** An addition can still need a test where the idea itself is proven, so `test` is no worse than `build`. */
const PROMISE: Record<IdeaVerdict, number> = { drop: 0, small: 1, test: 2, build: 2 };

/** The assessment's verdict, unless the best version's shows that it was too hopeful. */
export function verdictAsGiven(assessed: IdeaVerdict, best: IdeaVerdict, numbers: Numbers | null): IdeaVerdict {
  return PROMISE[best] < PROMISE[assessed] || (assessed === "build" && losesMoney(numbers)) ? best : assessed;
}
