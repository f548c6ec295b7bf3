import type {
  BracketMatch,
  Brief,
  ClosingCheck,
  Contender,
  Critique,
  FinalAmendment,
  ForgeEvidence,
  ForgeRequest,
  Gauntlet,
  Intake,
  Match,
  ToolError,
} from "@ideasmith/protocol";
import { findingText, required } from "@ideasmith/rubrics";
import type { Effects } from "../effects.ts";

export interface ForgeInput {
  effects: Effects;
  request: ForgeRequest;
}

/** Each optional part is filled in by its stage, and later stages rely on it. */
export interface ForgeContext extends ForgeInput {
  /** The idea as given, or as a person has clarified it. */
  seed: string;
  intake?: Intake;
  evidence: ForgeEvidence | undefined;
  toolErrors?: ToolError[];
  contenders: Contender[];
  bracket: BracketMatch[];
  begun: number[];
  /** In bracket order, whichever ended first. */
  played: Match[];
  critique?: Critique;
  gauntlet?: Gauntlet;
  cheapestTest?: FinalAmendment["cheapestTest"];
  closingCheck?: ClosingCheck;
}

export const forgeContextOf = (input: ForgeInput): ForgeContext => ({
  ...input,
  seed: input.request.idea,
  evidence: input.request.evidence,
  contenders: [],
  bracket: [],
  begun: [],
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
