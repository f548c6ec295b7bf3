import { type ForgeReport, type ForgeRequest, hasTournament } from "@ideasmith/protocol";
import { counted, seedingsOf, speaking } from "@ideasmith/rubrics";
import { type Block, heading, section } from "../blocks.ts";
import { findingBlocks } from "../findings.ts";
import type { JobReport } from "../job-report.ts";
import { assessmentBlocks } from "./assessment.ts";
import { adviceBlocks, runLine } from "./memo.ts";
import { numbersBlocks } from "./numbers.ts";
import { JUDGING, resultBlocks } from "./result.ts";
import { tournamentBlocks } from "./tournament.ts";

const summaryBlocks = (report: ForgeReport): Block[] => [
  heading(1, report.name),
  ...(report.verdict ? [...adviceBlocks(report), runLine(report)] : resultBlocks(report)),
];

export function transcriptBlocks(report: ForgeReport): Block[] {
  const { assessment, translation, numbers, evidence } = report;
  return [
    ...summaryBlocks(report),
    ...(assessment
      ? [heading(1, "Behind the memo"), ...resultBlocks(report), ...assessmentBlocks({ assessment, translation })]
      : []),
    ...(numbers ? section("The numbers in full", numbersBlocks(numbers)) : []),
    ...(hasTournament(report) ? tournamentBlocks(report) : []),
    ...section("The research findings", evidence?.findings.flatMap((finding) => findingBlocks(finding)) ?? []),
  ];
}

export const forgeNotes = ({ founder }: ForgeRequest): string[] =>
  founder ? [] : ["No founder is described, so the memo will say whom it assumed."];

export const FORGE_REPORT: JobReport<"forge"> = {
  name: "Forge",
  title({ mode, judging, panel }, runs) {
    const forges = runs ? counted(runs, "forge") : "A forge";
    if (mode === "quick") return `${forges} with one writer and no tournament`;
    return `${forges} of ${seedingsOf(mode).length} contenders, with ${JUDGING[judging]}${panel ? " and a panel for the final" : ""}`;
  },
  notes: forgeNotes,
  summary: summaryBlocks,
  whole: transcriptBlocks,
  mainFile: ({ translation }) => speaking(translation)("inFull"),
};
