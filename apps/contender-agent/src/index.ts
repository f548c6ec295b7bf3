import { type Ask, asking } from "@ideasmith/models";
import type { Handlers } from "@ideasmith/protocol";
import { carryForwardQuestion } from "./carry-forward.ts";
import { openingQuestion, rebuttalQuestion } from "./debate.ts";
import { finalAmendmentQuestion } from "./final-amendment.ts";
import { variantQuestion } from "./variant.ts";

export function contenderHandlers(ask: Ask): Handlers<"contender"> {
  return {
    variant: asking(ask, variantQuestion),
    opening: asking(ask, openingQuestion),
    rebuttal: asking(ask, rebuttalQuestion),
    "carry-forward": asking(ask, carryForwardQuestion),
    "final-amendment": asking(ask, finalAmendmentQuestion),
  };
}
