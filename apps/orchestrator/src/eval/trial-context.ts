import type { Arm, Brief, Contender, Planted, Product } from "@ideasmith/protocol";
import type { JobStart } from "../effects.ts";
import type { ForgeStart } from "../forge/forge-context.ts";

export interface TrialStart extends JobStart<"eval"> {
  place: number;
  idea: string;
  planted: Planted | null;
}

/** What every arm starts from, and the tasks that made it. */
export interface SharedStart {
  brief: Brief;
  intake: ForgeStart["known"];
  assessed: ForgeStart["assessed"];
  contenders: Contender[];
  tasks: string[];
}

/** An arm's text before the evaluator has seen it, with every objection that the arm raised on the way. */
export interface ArmOutput extends Pick<Product, "text" | "advice" | "spend" | "seconds"> {
  criticisms: string[];
}

export interface TrialContext extends TrialStart {
  start?: SharedStart;
  made: Partial<Record<Arm, ArmOutput>>;
}
