import { notesOf, type RunState, type TaskKind } from "@ideasmith/protocol";
import { distinct } from "./lists.ts";

/** What a result lacks without each of the steps that it can do without. */
const LACKS: Partial<Record<TaskKind, string>> = {
  "closing-check": "The closing check failed, so nothing shows that the final text is better than your own.",
  "concern-check": "The check of the known weaknesses failed, so none counts as answered.",
  pivots: "No pivots could be written.",
  "second-source": "Some second sources could not be checked, so their findings stay unverified.",
  duplicates: "The check for duplicates failed, so some of these ideas may repeat others.",
};

export const skippedWarnings = (state: RunState): string[] =>
  distinct(notesOf(state, "skipped"), ({ task }) => task).map(({ task, problem }) =>
    `${LACKS[task] ?? ""} ${problem}`.trim(),
  );
