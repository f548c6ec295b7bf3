import { z } from "zod";
import { COMMON_FIELDS } from "../common-fields.ts";
import { FORGE_FIELDS } from "../forge/input.ts";
import { Idea, Mode } from "../forge/request.ts";
import { Arm, Referee } from "./request.ts";

export const PLANTED_IDEAS = 40;
const PlantedCount = z.int().min(1).max(PLANTED_IDEAS, `there are ${PLANTED_IDEAS} built-in ideas`);
const ControlCount = z.int().min(0).max(PLANTED_IDEAS, `there are ${PLANTED_IDEAS} built-in ideas`);
export const EvalIdea = Idea.refine(
  (idea) => idea.length <= 2_000,
  "is longer than 2,000 characters, the limit in an evaluation",
);
export const MOST_EVAL_IDEAS = 100;

/** With neither `ideas` nor `planted`, it runs only the controls. */
export const EvalInput = z.strictObject({
  kind: z.literal("eval"),
  ideas: z.array(EvalIdea).max(MOST_EVAL_IDEAS).optional(),
  planted: PlantedCount.optional().describe("How many of the built-in ideas with a planted flaw to take."),
  arms: z.array(Arm).optional(),
  controls: ControlCount.optional(),
  referees: z.array(Referee).min(1).optional().describe("Whom the controls test. By default, both."),
  mode: Mode.optional(),
  ...z.object(FORGE_FIELDS).omit({ force: true, quick: true }).shape,
  ...COMMON_FIELDS,
});
export type EvalInput = z.infer<typeof EvalInput>;
