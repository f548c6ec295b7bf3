import { type Ask, asking } from "@ideasmith/models";
import type { Handlers } from "@ideasmith/rubrics";
import { pivotsQuestion } from "./diagnosis/pivots.ts";
import { ideasQuestion } from "./discovery/ideas.ts";
import { recallQuestion } from "./discovery/recall.ts";
import { revisionQuestion } from "./eval/revision.ts";
import { carryForwardQuestion } from "./forge/carry-forward.ts";
import { openingQuestion, rebuttalQuestion } from "./forge/debate.ts";
import { finalAmendmentQuestion } from "./forge/final-amendment.ts";
import { variantQuestion } from "./forge/variant.ts";

export function contenderHandlers(ask: Ask): Handlers<"contender"> {
  return {
    variant: asking(ask, variantQuestion),
    opening: asking(ask, openingQuestion),
    rebuttal: asking(ask, rebuttalQuestion),
    "carry-forward": asking(ask, carryForwardQuestion),
    "final-amendment": asking(ask, finalAmendmentQuestion),
    recall: asking(ask, recallQuestion),
    ideas: asking(ask, ideasQuestion),
    pivots: asking(ask, pivotsQuestion),
    revision: asking(ask, revisionQuestion),
  };
}
