import { z } from "zod";
import { ForgeRequest } from "../forge/request.ts";

/** Ways to improve an idea, from the cheapest. Of those in a run, the last is compared with each of the others. */
export const Arm = z.enum(["seed", "chat", "revised", "quick", "best", "refined", "bracket", "forge"]);
export type Arm = z.infer<typeof Arm>;

/** The seats whose judgement the controls test. */
export const Referee = z.enum(["judge", "evaluator"]);
export type Referee = z.infer<typeof Referee>;

/** What only the evaluator is told of an idea. */
export const Planted = z.object({ flaw: z.string(), intent: z.string() });
export type Planted = z.infer<typeof Planted>;

/** One idea three times over, so that the right verdict on any two is known. */
export const ControlCase = z.object({ intent: z.string(), sound: z.string(), padded: z.string(), flawed: z.string() });
export type ControlCase = z.infer<typeof ControlCase>;

export const EvalRequest = z.object({
  kind: z.literal("eval"),
  ideas: z.array(z.object({ idea: z.string(), planted: Planted.nullable() })),
  arms: z.array(Arm),
  controls: z.array(ControlCase),
  referees: z.array(Referee),
  /** A pattern, which takes each idea in turn. */
  forge: ForgeRequest,
  language: z.string().nullable(),
});
export type EvalRequest = z.infer<typeof EvalRequest>;
