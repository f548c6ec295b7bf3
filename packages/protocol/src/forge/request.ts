import { z } from "zod";
import { IdeaId } from "../ids.ts";
import { SourceNames } from "../research/sources.ts";
import { Lines, Typed, typedUpTo } from "../typed.ts";
import { ForgeEvidence } from "./evidence.ts";
import { OwnFigures } from "./numbers.ts";

export const IDEA_LIMIT = 20_000;
export const IDEA_TOO_LONG = "is longer than 20,000 characters, the limit";

export const Idea = Typed.refine((text) => /[\p{L}\p{N}\p{S}]/u.test(text), "is empty").refine(
  (text) => [...text].length <= IDEA_LIMIT,
  IDEA_TOO_LONG,
);

export const Answer = typedUpTo(5_000);
export const Constraints = z.array(typedUpTo(1_000)).max(20, "may be given at most 20 times");

export const FOUNDER_LIMIT = 5_000;
export const Founder = typedUpTo(FOUNDER_LIMIT);

export const Mode = z.enum(["full", "lite", "quick"]);
export type Mode = z.infer<typeof Mode>;

export const Judging = z.enum(["single", "both-orders"]);
export type Judging = z.infer<typeof Judging>;

export const Axis = z.strictObject({ name: typedUpTo(60), aim: typedUpTo(600) });
export type Axis = z.infer<typeof Axis>;

export const Axes = z.array(Axis).length(8, "must list exactly eight axes");

export const ForgeRequest = z.object({
  kind: z.literal("forge"),
  idea: z.string(),
  mode: Mode,
  judging: Judging,
  panel: z.boolean(),
  force: z.boolean(),
  constraints: Lines,
  language: z.string().nullable(),
  axes: z.array(Axis),
  /** Set where the idea is one that the workspace knows. */
  ideaId: IdeaId.optional(),
  founder: z.string().optional(),
  figures: OwnFigures.optional(),
  evidence: ForgeEvidence.optional(),
  /** Set where the forge does its own research. */
  sources: SourceNames.nullable().optional(),
});
export type ForgeRequest = z.infer<typeof ForgeRequest>;
