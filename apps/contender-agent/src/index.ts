import type { Questions } from "@ideasmith/prompts";
import { pivotsQuestion } from "./diagnosis/pivots.ts";
import { ideasQuestion } from "./discovery/ideas.ts";
import { recallQuestion } from "./discovery/recall.ts";
import { revisionQuestion } from "./eval/revision.ts";
import { carryForwardQuestion } from "./forge/carry-forward.ts";
import { openingQuestion, rebuttalQuestion } from "./forge/debate.ts";
import { finalAmendmentQuestion } from "./forge/final-amendment.ts";
import { variantQuestion } from "./forge/variant.ts";

export const CONTENDER_QUESTIONS: Questions<"contender"> = {
  variant: variantQuestion,
  opening: openingQuestion,
  rebuttal: rebuttalQuestion,
  "carry-forward": carryForwardQuestion,
  "final-amendment": finalAmendmentQuestion,
  recall: recallQuestion,
  ideas: ideasQuestion,
  pivots: pivotsQuestion,
  revision: revisionQuestion,
};
