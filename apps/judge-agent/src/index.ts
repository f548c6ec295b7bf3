import { type Ask, asking } from "@ideasmith/models";
import type { Handlers } from "@ideasmith/protocol";
import { closingCheckQuestion } from "./closing-check.ts";
import { critiqueQuestion } from "./critique.ts";
import { intakeQuestion } from "./intake.ts";
import { readingQuestion } from "./reading.ts";

export function judgeHandlers(ask: Ask): Handlers<"judge"> {
  return {
    intake: asking(ask, intakeQuestion),
    reading: asking(ask, readingQuestion),
    critique: asking(ask, critiqueQuestion),
    "closing-check": asking(ask, closingCheckQuestion),
  };
}
