import type { Cap, DiscoveredIdea, Estimate, Problem } from "@ideasmith/protocol";
import type { Block } from "@ideasmith/reports";

/** What a person sees before a go-ahead, and the cap that would suit. */
export interface EstimateView {
  blocks: Block[];
  estimate: Pick<Estimate, "calls" | "usd">;
  cap: Cap;
}

export type Refusal = Pick<Problem, "message" | "hint">;

export type Decided = Pick<DiscoveredIdea, "status" | "note">;

export const RUNS_AT_A_TIME = 50;

export const listPath = (limit = RUNS_AT_A_TIME): string => `/runs?limit=${limit}`;
