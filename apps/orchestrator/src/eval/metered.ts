import { answeredSpendOf, type Product, triesOf } from "@ideasmith/protocol";
import { sum } from "@ideasmith/rubrics";
import type { Effects } from "../effects.ts";

export interface Metered extends Effects {
  /** The tasks that were asked for through these effects, or that the meter began with. */
  readonly tasks: ReadonlySet<string>;
  readonly used: Pick<Product, "spend" | "seconds">;
}

/** Counts what one arm uses. A task that another arm has already paid for counts all the same. */
export function metered(effects: Effects, earlier: Iterable<string> = []): Metered {
  const tasks = new Set(earlier);
  return {
    tasks,
    perform(id, task) {
      tasks.add(id);
      return effects.perform(id, task);
    },
    note: (id, note) => effects.note(id, note),
    consult: (question) => effects.consult(question),
    get state() {
      return effects.state;
    },
    get used() {
      const { state } = effects;
      const own = { ...state, tries: new Map([...state.tries].filter(([id]) => tasks.has(id))) };
      return { spend: answeredSpendOf(own), seconds: sum(triesOf(own).map(({ ms = 0 }) => ms)) / 1_000 };
    },
  };
}
