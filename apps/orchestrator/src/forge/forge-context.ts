import type {
  Brief,
  ClosingCheck,
  Contender,
  FinalAmendment,
  ForgeEvidence,
  Gauntlet,
  Intake,
  Match,
  ToolError,
} from "@ideasmith/protocol";
import { findingText, required } from "@ideasmith/rubrics";
import type { JobStart } from "../effects.ts";

export interface ForgeStart extends JobStart<"forge"> {
  /** The intake of this same text, where a diagnosis has made it. */
  known?: Intake | undefined;
}

/** Each optional part is filled in by its stage, and later stages rely on it. */
export interface ForgeContext extends ForgeStart {
  /** The idea as given, or as a person has clarified it. */
  seed: string;
  intake?: Intake;
  evidence: ForgeEvidence | undefined;
  toolErrors?: ToolError[];
  contenders: Contender[];
  played: Match[];
  gauntlet?: Gauntlet;
  cheapestTest?: FinalAmendment["cheapestTest"];
  closingCheck?: ClosingCheck;
}

export const forgeContextOf = (start: ForgeStart): ForgeContext => ({
  ...start,
  seed: start.request.idea,
  evidence: start.request.evidence,
  contenders: [],
  played: [],
});

export function briefOf({ request, seed, intake, evidence }: ForgeContext): Brief {
  const { intent, language } = required(intake, "the intake");
  const known = evidence && {
    findings: evidence.findings.map(findingText),
    weaknesses: evidence.weaknesses.map(({ name, text }) => `${name}: ${text}`),
    pivots: evidence.pivots,
  };
  return { seed, intent, constraints: request.constraints, language: request.language ?? language, evidence: known };
}
