import type { ModelChoice, Outcome, Usage } from "@ideasmith/protocol";
import type { z } from "zod";

export interface Prompt {
  system: string;
  briefing: string;
  material: string;
  /** Whether to cache everything up to the end of the briefing. */
  cache: boolean;
}

export interface Call extends ModelChoice {
  prompt: Prompt;
  schema: z.ZodType;
  bounded: z.ZodType;
  maxTokens: number;
}

export type Stop = "finished" | "cut-off" | "refused";

export interface Replied {
  status: "replied";
  text: string;
  stop: Stop;
  model: string;
  usage: Usage;
}

/** Not billed, and likely to pass. */
export interface Busy {
  status: "busy";
  cause: "rate-limit" | "overloaded" | "unreachable";
  problem: string;
  retryAfterMs: number | undefined;
}

export type Blocked = Extract<Outcome, { status: "blocked" }>;
export type Fault = Busy | Blocked | Extract<Outcome, { status: "broken" }>;

export interface Backend {
  /** Makes one request, with no retry of its own. */
  complete(call: Call, signal: AbortSignal): Promise<Replied | Fault>;
  /** Finds out, free of charge, whether a call to the model could work. */
  check(model: string): Promise<Fault | undefined>;
}

export const userText = ({ briefing, material }: Prompt): string => `${briefing}\n\n${material}`;
