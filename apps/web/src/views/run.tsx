import { type JobRequest, notesOf, type RunState, settledSpendOf } from "@ideasmith/protocol";
import { capText, heading, inert, quote, spendText, summaryOf } from "@ideasmith/reports";
import { evalReportOf, subjectOf } from "@ideasmith/rubrics";
import type { ReactNode } from "react";
import { Blocks } from "./blocks.tsx";
import { Chain } from "./chain.tsx";
import { Status } from "./chip.tsx";
import { Diagnosis } from "./diagnosis.tsx";
import { Discovery } from "./discovery/discovery.tsx";
import { Evaluation } from "./evaluation.tsx";
import { Forge, Tournament } from "./forge/forge.tsx";
import { Steps } from "./steps.tsx";

export const JOB_NAMES: Record<JobRequest["kind"], string> = {
  forge: "Forge",
  diagnose: "Diagnosis",
  discover: "Discovery",
  run: "Chain",
  eval: "Evaluation",
};

export const titleOf = (state: RunState): string => inert(summaryOf(state, false).name || state.id);

function Found({ state, driven }: { state: RunState; driven: boolean }): ReactNode {
  const { requested, finished } = state;
  const report = finished?.status === "completed" ? finished.result : undefined;
  switch (report?.kind) {
    case "forge":
      return <Forge state={state} report={report} />;
    case "diagnose":
      return <Diagnosis report={report} withIdea={report.idea !== titleOf(state)} />;
    case "discover":
      return <Discovery report={report} />;
    case "run":
      return <Chain state={state} report={report} driven={false} />;
    case "eval":
      return <Evaluation report={report} />;
    case undefined:
      if (!requested) return null;
      if (requested.request.kind === "eval") {
        return (
          <>
            {state.notes.size > 0 && <Evaluation report={evalReportOf(state, requested.request)} />}
            <Steps state={state} driven={driven} />
          </>
        );
      }
      return (
        <>
          {subjectOf(requested.request) !== titleOf(state) && (
            <Blocks of={[heading(2, "The idea"), quote(subjectOf(requested.request))]} />
          )}
          {notesOf(state, "draw").length === 0 && <Steps state={state} driven={driven} />}
          {requested.request.kind === "run" ? (
            <Chain state={state} driven={driven} />
          ) : (
            <Tournament state={state} driven={driven} />
          )}
        </>
      );
  }
}

interface Props {
  state: RunState;
  driven: boolean;
  /** What the page adds, and the shared file lacks. */
  actions?: ReactNode;
  notice?: ReactNode;
}

export function Run({ state, driven, actions, notice }: Props): ReactNode {
  const { kind, status, reason, startedAt, spend } = summaryOf(state, driven);
  const cap = state.finished ? undefined : state.terms?.cap;
  return (
    <article>
      <header className="title">
        <div>
          <p className="eyebrow">{[kind && JOB_NAMES[kind], startedAt?.slice(0, 10)].filter(Boolean).join(" · ")}</p>
          <h1 dir="auto">{titleOf(state)}</h1>
          <p className="facts">
            <span role="status">
              <Status status={status} reason={reason} />
            </span>
            {spendText(status === "running" ? settledSpendOf(state) : spend)} {cap && `The cap is ${capText(cap)}.`}
          </p>
        </div>
        {actions && <div className="actions">{actions}</div>}
      </header>
      {state.finished && reason && <p className="panel">{inert(reason)}</p>}
      {notice ?? (state.waiting && !state.finished && <p className="panel wary">{inert(state.waiting.message)}</p>)}
      <Found state={state} driven={status === "running"} />
    </article>
  );
}
