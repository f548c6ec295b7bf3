import type { Arm, Brief, Contender, EvalRequest, Planted, Product } from "@ideasmith/protocol";
import type { Effects } from "../effects.ts";

export interface TrialInput {
  effects: Effects;
  request: EvalRequest;
  place: number;
  idea: string;
  planted: Planted | null;
}

/** What every arm starts from, and the tasks that made it. */
export interface Start {
  brief: Brief;
  contenders: Contender[];
  tasks: string[];
}

/** An arm's text before the evaluator has seen it, with every objection that the arm raised on the way. */
export interface ArmOutput extends Pick<Product, "text" | "spend" | "seconds"> {
  criticisms: string[];
}

export interface TrialContext extends TrialInput {
  start?: Start;
  made: Partial<Record<Arm, ArmOutput>>;
}
