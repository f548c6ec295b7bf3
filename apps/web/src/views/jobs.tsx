import { completedReport, type JobKind, type JobRequest, type Report, type RunState } from "@ideasmith/protocol";
import { heading, inert, quote, readProgress, reportFor, summaryOf } from "@ideasmith/reports";
import { evalReportOf, subjectOf } from "@ideasmith/rubrics";
import type { ReactNode } from "react";
import { Blocks } from "./blocks.tsx";
import { Chain } from "./chain.tsx";
import { Diagnosis } from "./diagnosis.tsx";
import { Discovery } from "./discovery/discovery.tsx";
import { Evaluation } from "./evaluation.tsx";
import { Assessment, Forge, Tournament } from "./forge/forge.tsx";
import { Steps } from "./steps.tsx";

export const titleOf = (state: RunState): string => inert(summaryOf(state, false).name || state.id);

interface Views<Kind extends JobKind> {
  done(report: Report<Kind>, state: RunState): ReactNode;
  /** What stands under its idea and its steps while it is unfinished. */
  going?(state: RunState, request: JobRequest<Kind>, driven: boolean): ReactNode;
}

/** A job with no view of its own is shown as its report reads. */
const VIEWS: { [Kind in JobKind]?: Views<Kind> } = {
  forge: {
    done: (report, state) => <Forge state={state} report={report} />,
    going: (state, _, driven) => (
      <>
        <Assessment state={state} />
        <Tournament state={state} driven={driven} />
      </>
    ),
  },
  diagnose: { done: (report, state) => <Diagnosis report={report} withIdea={report.idea !== titleOf(state)} /> },
  discover: { done: (report) => <Discovery report={report} /> },
  run: {
    done: (report, state) => <Chain state={state} report={report} driven={false} />,
    going: (state, _, driven) => <Chain state={state} driven={driven} />,
  },
  eval: {
    done: (report) => <Evaluation report={report} />,
    going: (state, request) => state.notes.size > 0 && <Evaluation report={evalReportOf(state, request)} />,
  },
};

export function JobView({ state, driven }: { state: RunState; driven: boolean }): ReactNode {
  const request = state.requested?.request;
  if (!request) return null;
  const views: Views<JobKind> | undefined = VIEWS[request.kind];
  const report = completedReport(state);
  if (report) return views ? views.done(report, state) : <Blocks of={reportFor(report).whole(report)} />;
  return (
    <>
      {subjectOf(request) !== titleOf(state) && <Blocks of={[heading(2, "The idea"), quote(subjectOf(request))]} />}
      {readProgress(state).matches.length === 0 && <Steps state={state} driven={driven} />}
      {views?.going?.(state, request, driven)}
    </>
  );
}
