import type { Questions } from "@ideasmith/prompts";
import { dimensionScoreQuestion } from "./diagnosis/dimension-score.ts";
import { rootCauseQuestion } from "./diagnosis/root-cause.ts";
import { duplicatesQuestion } from "./discovery/duplicates.ts";
import { ratingQuestion } from "./discovery/rating.ts";
import { adviceComparisonQuestion, comparisonQuestion } from "./eval/comparison.ts";
import { namingQuestion, repairQuestion } from "./eval/flaw-checks.ts";
import { pickQuestion } from "./eval/pick.ts";
import { reviewQuestion } from "./eval/review.ts";
import { assessmentQuestion } from "./forge/assessment.ts";
import { closingCheckQuestion } from "./forge/closing-check.ts";
import { concernCheckQuestion } from "./forge/concern-check.ts";
import { critiqueQuestion } from "./forge/critique.ts";
import { factCheckQuestion } from "./forge/fact-check.ts";
import { memoQuestion } from "./forge/memo.ts";
import { numbersAndTestQuestion } from "./forge/numbers-and-test.ts";
import { readingQuestion } from "./forge/reading.ts";
import { intakeQuestion } from "./intake.ts";
import { findingsQuestion } from "./research/findings.ts";
import { searchPlanQuestion } from "./research/search-plan.ts";
import { secondSourceQuestion } from "./research/second-source.ts";

export const JUDGE_QUESTIONS: Questions<"judge"> = {
  intake: intakeQuestion,
  assessment: assessmentQuestion,
  "fact-check": factCheckQuestion,
  reading: readingQuestion,
  critique: critiqueQuestion,
  "closing-check": closingCheckQuestion,
  "numbers-and-test": numbersAndTestQuestion,
  memo: memoQuestion,
  "search-plan": searchPlanQuestion,
  findings: findingsQuestion,
  "second-source": secondSourceQuestion,
  duplicates: duplicatesQuestion,
  rating: ratingQuestion,
  "concern-check": concernCheckQuestion,
  "dimension-score": dimensionScoreQuestion,
  "root-cause": rootCauseQuestion,
  review: reviewQuestion,
  pick: pickQuestion,
  comparison: comparisonQuestion,
  "advice-comparison": adviceComparisonQuestion,
  "naming-check": namingQuestion,
  "repair-check": repairQuestion,
};
