import type { Questions } from "@ideasmith/prompts";
import { pivotsQuestion } from "./diagnosis/pivots.ts";
import { ideasQuestion } from "./discovery/ideas.ts";
import { recallQuestion } from "./discovery/recall.ts";
import { chatQuestion } from "./eval/chat.ts";
import { revisionQuestion } from "./eval/revision.ts";
import { carryForwardQuestion } from "./forge/carry-forward.ts";
import { openingQuestion, rebuttalQuestion } from "./forge/debate.ts";
import { finalAmendmentQuestion } from "./forge/final-amendment.ts";
import { quickVersionQuestion } from "./forge/quick-version.ts";
import { variantQuestion } from "./forge/variant.ts";

export const CONTENDER_QUESTIONS: Questions<"contender"> = {
  variant: variantQuestion,
  opening: openingQuestion,
  rebuttal: rebuttalQuestion,
  "carry-forward": carryForwardQuestion,
  "final-amendment": finalAmendmentQuestion,
  "quick-version": quickVersionQuestion,
  recall: recallQuestion,
  ideas: ideasQuestion,
  pivots: pivotsQuestion,
  chat: chatQuestion,
  revision: revisionQuestion,
};
