import { z } from "zod";
import { Top } from "./chain/chain.ts";
import { Causes, Dossier } from "./diagnosis/request.ts";
import { DiscoveryMode, Focus, SourceNames, WorkspaceDigest } from "./discovery/request.ts";
import { InputError } from "./errors.ts";
import { Arm, Referee } from "./eval/request.ts";
import { ForgeEvidence } from "./forge/evidence.ts";
import { Answer, Axes, Constraints, Idea, Judging, Mode } from "./forge/request.ts";
import { FORMAT } from "./format.ts";
import { Id } from "./ids.ts";
import { CapOptions, ModelOptions } from "./terms.ts";
import { Language } from "./typed.ts";

export const Format = z.literal(FORMAT, `must be ${FORMAT}, the only format that this version reads`).optional();

export const RunOptions = z.object({ ...CapOptions.shape, ...ModelOptions.shape });
export type RunOptions = z.infer<typeof RunOptions>;

const everyJob = {
  format: Format,
  id: Id.optional(),
  language: Language.optional(),
  attended: z
    .boolean()
    .optional()
    .describe("The sender stays with the run: it gives the go-ahead, and writes the files."),
  ...RunOptions.shape,
};

const forging = {
  lite: z.boolean().optional(),
  full: z.boolean().optional(),
  judging: Judging.optional(),
  panel: z.boolean().optional(),
  force: z.boolean().optional(),
  constraint: z.union([Constraints.element, Constraints]).optional(),
  axes: Axes.optional(),
};

const researching = {
  sources: z
    .union([SourceNames, z.string().regex(/^[\w, -]*$/)])
    .optional()
    .describe('Only these sources: a list, or names with commas, or "none".'),
};

const discovering = {
  focus: z.union([Focus.element, Focus]).optional(),
  workspace: WorkspaceDigest.optional().describe("The command's digest of the user's files. A plain publish has none."),
};

const diagnosing = {
  cause: Causes.optional(),
  pivots: z.boolean().optional(),
  dossier: Dossier.optional().describe("The command's digest of the idea's files. A plain publish has none."),
};

export const ForgeSubmission = z.strictObject({
  kind: z.literal("forge"),
  idea: Idea,
  mode: Mode.optional(),
  research: z.boolean().optional(),
  note: Answer.optional().describe("The founder's own objection, which the forge is to answer."),
  evidence: ForgeEvidence.optional(),
  ...forging,
  ...researching,
  ...everyJob,
});
export type ForgeSubmission = z.infer<typeof ForgeSubmission>;

export const DiscoverySubmission = z.strictObject({
  kind: z.literal("discover"),
  mode: DiscoveryMode.optional(),
  ...discovering,
  ...researching,
  ...everyJob,
});
export type DiscoverySubmission = z.infer<typeof DiscoverySubmission>;

export const DiagnosisSubmission = z.strictObject({
  kind: z.literal("diagnose"),
  idea: Idea,
  force: forging.force,
  ...diagnosing,
  ...researching,
  ...everyJob,
});
export type DiagnosisSubmission = z.infer<typeof DiagnosisSubmission>;

/** Without an idea, it begins with a discovery. */
export const ChainSubmission = z.strictObject({
  kind: z.literal("run"),
  idea: Idea.optional(),
  top: Top.optional(),
  mode: z.enum([...Mode.options, ...DiscoveryMode.options]).optional(),
  ...discovering,
  ...diagnosing,
  ...forging,
  ...researching,
  ...everyJob,
});
export type ChainSubmission = z.infer<typeof ChainSubmission>;

export const PLANTED_IDEAS = 40;
export const PlantedCount = z.int().min(1).max(PLANTED_IDEAS, `there are ${PLANTED_IDEAS} built-in ideas`);
export const ControlCount = z.int().min(0).max(PLANTED_IDEAS, `there are ${PLANTED_IDEAS} built-in ideas`);
export const Arms = z.array(Arm);
export const EvalIdea = Idea.refine(
  (idea) => idea.length <= 2_000,
  "is longer than 2,000 characters, the limit in an evaluation",
);
export const MOST_EVAL_IDEAS = 100;

/** With neither `ideas` nor `planted`, it runs only the controls. */
export const EvalSubmission = z.strictObject({
  kind: z.literal("eval"),
  ideas: z.array(EvalIdea).max(MOST_EVAL_IDEAS).optional(),
  planted: PlantedCount.optional().describe("How many of the built-in ideas with a planted flaw to take."),
  arms: Arms.optional(),
  controls: ControlCount.optional(),
  referees: z.array(Referee).min(1).optional().describe("Whom the controls test. By default, both."),
  mode: Mode.optional(),
  ...z.object(forging).omit({ force: true }).shape,
  ...everyJob,
});
export type EvalSubmission = z.infer<typeof EvalSubmission>;

/** Asks for a run. Either cap is the go-ahead; without one, the run waits for it. */
export const Submission = z.discriminatedUnion("kind", [
  ForgeSubmission,
  DiscoverySubmission,
  DiagnosisSubmission,
  ChainSubmission,
  EvalSubmission,
]);
export type Submission = z.infer<typeof Submission>;

/** The names in a submission's or a flag's `sources`. Null stands for all that there are. */
export function sourcesNamed(given: string | string[] | undefined): string[] | null {
  if (given === undefined) return null;
  const names = [given]
    .flat()
    .flatMap((part) => part.toLowerCase().split(/[\s,]+/))
    .filter(Boolean);
  if (String(names) === "none") return [];
  const parsed = SourceNames.safeParse([...new Set(names)]);
  if (!parsed.success || given === "")
    throw new InputError('The sources are names with commas between them, or "none".');
  return parsed.data;
}
