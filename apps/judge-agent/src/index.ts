import { type Ask, asking } from "@ideasmith/models";
import type { Handlers } from "@ideasmith/rubrics";
import { dimensionScoreQuestion } from "./diagnosis/dimension-score.ts";
import { rootCauseQuestion } from "./diagnosis/root-cause.ts";
import { duplicatesQuestion } from "./discovery/duplicates.ts";
import { ratingQuestion } from "./discovery/rating.ts";
import { comparisonQuestion } from "./eval/comparison.ts";
import { namingQuestion, repairQuestion } from "./eval/flaw-checks.ts";
import { pickQuestion } from "./eval/pick.ts";
import { reviewQuestion } from "./eval/review.ts";
import { closingCheckQuestion } from "./forge/closing-check.ts";
import { concernCheckQuestion } from "./forge/concern-check.ts";
import { critiqueQuestion } from "./forge/critique.ts";
import { readingQuestion } from "./forge/reading.ts";
import { intakeQuestion } from "./intake.ts";
import { findingsQuestion } from "./research/findings.ts";
import { searchPlanQuestion } from "./research/search-plan.ts";
import { secondSourceQuestion } from "./research/second-source.ts";

export function judgeHandlers(ask: Ask): Handlers<"judge"> {
  return {
    intake: asking(ask, intakeQuestion),
    reading: asking(ask, readingQuestion),
    critique: asking(ask, critiqueQuestion),
    "closing-check": asking(ask, closingCheckQuestion),
    "search-plan": asking(ask, searchPlanQuestion),
    findings: asking(ask, findingsQuestion),
    "second-source": asking(ask, secondSourceQuestion),
    duplicates: asking(ask, duplicatesQuestion),
    rating: asking(ask, ratingQuestion),
    "concern-check": asking(ask, concernCheckQuestion),
    "dimension-score": asking(ask, dimensionScoreQuestion),
    "root-cause": asking(ask, rootCauseQuestion),
    review: asking(ask, reviewQuestion),
    pick: asking(ask, pickQuestion),
    comparison: asking(ask, comparisonQuestion),
    "naming-check": asking(ask, namingQuestion),
    "repair-check": asking(ask, repairQuestion),
  };
}
