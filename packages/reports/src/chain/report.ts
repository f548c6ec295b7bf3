import { type ChainRequest, partOf, type RunState, triesOf } from "@ideasmith/protocol";
import { ideaStage, speaking, subjectOf } from "@ideasmith/rubrics";
import { wholeDiagnosisBlocks } from "../diagnosis/report.ts";
import { reportBlocks } from "../discovery/report.ts";
import { forgeNotes, transcriptBlocks } from "../forge/report.ts";
import type { JobReport } from "../job-report.ts";
import { bracketProgress } from "../runs/progress.ts";
import { memoBlocks } from "./memo.ts";

/** The part of the run for each idea that may go on. */
const ideaParts = (state: RunState, { top }: ChainRequest): RunState[] =>
  Array.from({ length: top ?? 1 }, (_, place) => partOf(state, ideaStage(place)));

export const CHAIN_REPORT: JobReport<"run"> = {
  name: "Chain",
  title({ discovery, top, forge }) {
    const ideas = top === null ? "the idea that you pick" : `the best ${top}`;
    const first = discovery ? `${subjectOf(discovery)}; then for ${ideas}, a diagnosis` : "A diagnosis";
    return `${first}, and unless that is fatal, a ${forge.mode} forge`;
  },
  notes: ({ discovery, forge }) => [...(discovery?.notes ?? []), ...forgeNotes(forge)],
  // That of the forge which is under way, or else of the last.
  progress(state, request) {
    const forges = ideaParts(state, request)
      .map((part) => partOf(part, "forge"))
      .filter((part) => part.notes.size > 0);
    const isUnderWay = (part: RunState): boolean => triesOf(part).some(({ outcome }) => !outcome);
    return bracketProgress(forges.find(isUnderWay) ?? forges.at(-1) ?? state);
  },
  summary: memoBlocks,
  whole: (report) => [
    ...memoBlocks(report),
    ...(report.discovery ? reportBlocks(report.discovery) : []),
    ...report.ideas.flatMap(({ diagnosis, forge }) => [
      ...wholeDiagnosisBlocks(diagnosis),
      ...(forge ? transcriptBlocks(forge) : []),
    ]),
  ],
  mainFile: ({ ideas }) => speaking(ideas[0]?.forge?.translation)("thisMemo"),
};
