import { z } from "zod";
import { COMMON_FIELDS, RESEARCH_FIELDS } from "../common-fields.ts";
import { IdeaId } from "../ids.ts";
import { ForgeEvidence } from "./evidence.ts";
import { OwnFigures } from "./numbers.ts";
import { Answer, Axes, Constraints, Founder, Idea, Judging, Mode } from "./request.ts";

/** How a forge is to go, alone or within another job. */
export const FORGE_FIELDS = {
  lite: z.boolean().optional(),
  full: z.boolean().optional(),
  quick: z.boolean().optional(),
  founder: Founder.optional().describe("Skills, cash, time, ambition and country."),
  judging: Judging.optional(),
  panel: z.boolean().optional(),
  force: z.boolean().optional(),
  constraint: z.union([Constraints.element, Constraints]).optional(),
  axes: Axes.optional(),
};

export const ForgeInput = z.strictObject({
  kind: z.literal("forge"),
  idea: Idea,
  ideaId: IdeaId.optional(),
  mode: Mode.optional(),
  research: z.boolean().optional(),
  note: Answer.optional().describe("The founder's own objection, which the forge is to answer."),
  evidence: ForgeEvidence.optional(),
  figures: OwnFigures.optional().describe("The founder's own values for inputs of the numbers."),
  ...FORGE_FIELDS,
  ...RESEARCH_FIELDS,
  ...COMMON_FIELDS,
});
export type ForgeInput = z.infer<typeof ForgeInput>;
