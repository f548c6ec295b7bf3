import type {
  Brief,
  CheckedConcern,
  ClosingCheck,
  Contender,
  ForgeEvidence,
  Gauntlet,
  Intake,
  Match,
  Numbers,
  NumbersAndTest,
  SourceInfo,
  ToolError,
} from "@ideasmith/protocol";
import { type BestVersion, findingText, LookupBudget, required, type TaskOutput } from "@ideasmith/rubrics";
import type { JobStart } from "../effects.ts";

export interface ForgeStart extends JobStart<"forge"> {
  /** The intake of this same text, where another part of the run has made it. */
  known?: Intake | undefined;
  /** Likewise its assessment. */
  assessed?: TaskOutput<"assessment"> | undefined;
}

/** Each optional part is filled in by its stage, and later stages rely on it. */
export interface ForgeContext extends ForgeStart {
  /** The idea as given, or as a person has clarified it. */
  seed: string;
  intake?: Intake;
  evidence: ForgeEvidence | undefined;
  sources: SourceInfo[];
  budget: LookupBudget;
  toolErrors?: ToolError[] | undefined;
  contenders: Contender[];
  played: Match[];
  gauntlet?: Gauntlet | undefined;
  closingCheck?: ClosingCheck;
  best?: BestVersion;
  /** The fate of each known weakness in the best version. */
  weaknesses?: CheckedConcern[] | undefined;
  planned?: NumbersAndTest;
  numbers?: Numbers | null;
  written?: TaskOutput<"memo"> | null;
}

export const forgeContextOf = (start: ForgeStart): ForgeContext => ({
  ...start,
  seed: start.request.idea,
  evidence: start.request.evidence,
  sources: [],
  budget: new LookupBudget(),
  contenders: [],
  played: [],
});

export function briefOf({ request, seed, intake, evidence, assessed }: ForgeContext): Brief {
  const { intent, language } = required(intake, "the intake");
  const { constraints, founder, figures } = request;
  const known = evidence && {
    ...evidence,
    findings: evidence.findings.map(findingText),
    weaknesses: evidence.weaknesses.map(({ name, text }) => `${name}: ${text}`),
  };
  const wishes = { seed, intent, constraints, language: request.language ?? language };
  return { ...wishes, evidence: known, founder, figures, assessment: assessed?.assessment };
}
