import { costText, inert, type ListedRun, type RunList, reportFor } from "@ideasmith/reports";
import { counted } from "@ideasmith/rubrics";
import { type ReactNode, useState } from "react";
import { listPath, RUNS_AT_A_TIME } from "../api-types.ts";
import { Status } from "../views/chip.tsx";
import { Mark } from "../views/mark.tsx";
import { ErrorPanel, useAnswer } from "./requests.tsx";

const REFRESH_MS = 3_000;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function Row({ run }: { run: ListedRun }): ReactNode {
  const isRead = run.status !== "unreadable";
  const about = isRead
    ? [run.kind && reportFor({ kind: run.kind }).name, run.startedAt && WHEN.format(new Date(run.startedAt))]
    : [run.reason];
  return (
    <li>
      <a href={`/runs/${run.runId}`}>
        <span>
          <b dir="auto">{inert((isRead && run.name) || run.runId)}</b>
          <span className="quiet">{about.filter(Boolean).join(" · ")}</span>
        </span>
        <Status status={run.status} reason={run.reason} />
        {isRead && (
          <span className="spend">
            <b>{run.spend.usd === null ? "no price" : costText(run.spend)}</b>
            <span className="quiet">{counted(run.spend.calls, "call")}</span>
          </span>
        )}
      </a>
    </li>
  );
}

const Empty = (): ReactNode => (
  <section className="empty">
    <Mark />
    <h1>No runs here yet</h1>
    <p>
      Put an idea through a judged tournament, find out why one is weak, or look for new ones. You see the cost first.
    </p>
    <p className="actions">
      <a className="button primary" href="/new">
        Start a job
      </a>
      <a className="button" href="/runs/~example">
        See an example
      </a>
    </p>
  </section>
);

export function RunListPage(): ReactNode {
  const [limit, setLimit] = useState(RUNS_AT_A_TIME);
  const { answer, problem } = useAnswer<RunList>(listPath(limit), REFRESH_MS);
  if (answer?.total === 0 && !problem) return <Empty />;
  return (
    <>
      <header className="title">
        <h1>Runs</h1>
        <a className="button primary" href="/new">
          Start a job
        </a>
      </header>
      <ErrorPanel problem={problem} />
      {!answer && !problem && <p className="quiet">Loading…</p>}
      <ol className="runs">
        {answer?.runs.map((run) => (
          <Row key={run.runId} run={run} />
        ))}
      </ol>
      {answer && answer.total > answer.runs.length && (
        <button type="button" onClick={() => setLimit(limit + RUNS_AT_A_TIME)}>
          Show more of the {answer.total}
        </button>
      )}
    </>
  );
}
