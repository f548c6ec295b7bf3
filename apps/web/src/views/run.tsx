import { type RunState, settledSpendOf } from "@ideasmith/protocol";
import { capText, inert, reportFor, spendText, summaryOf } from "@ideasmith/reports";
import type { ReactNode } from "react";
import { Status } from "./chip.tsx";
import { JobView, titleOf } from "./jobs.tsx";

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
          <p className="eyebrow">
            {[kind && reportFor({ kind }).name, startedAt?.slice(0, 10)].filter(Boolean).join(" · ")}
          </p>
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
      <JobView state={state} driven={status === "running"} />
    </article>
  );
}
