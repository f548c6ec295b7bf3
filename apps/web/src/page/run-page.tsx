import { notesOf } from "@ideasmith/protocol";
import { type ReactNode, useEffect } from "react";
import { NumbersCard } from "../views/forge/numbers.tsx";
import { titleOf } from "../views/jobs.tsx";
import { Run } from "../views/run.tsx";
import { Notice } from "./notice.tsx";
import { NumbersForm } from "./numbers-form.tsx";
import { ask, ErrorPanel, useAction } from "./requests.tsx";
import { Reviews } from "./review.tsx";
import { useRun } from "./use-run.ts";

/** Keeps the open sheet in the address, so that a reload or a link opens it again, and Back closes it. */
function useSheetInAddress(isShown: boolean): void {
  useEffect(() => {
    if (!isShown) return;
    const sheets = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(".sheet")];
    const hashOf = ({ id }: HTMLElement): string => `#${encodeURIComponent(id)}`;
    const follow = (): void => {
      for (const sheet of sheets()) sheet.togglePopover(hashOf(sheet) === location.hash);
    };
    const record = (): void => {
      const open = sheets().find((sheet) => sheet.matches(":popover-open"));
      if ((open ? hashOf(open) : "") === location.hash) return;
      if (open) history.pushState("sheet", "", hashOf(open));
      else if (history.state === "sheet") history.back();
      else history.replaceState(null, "", location.pathname);
    };
    follow();
    const leaving = new AbortController();
    addEventListener("popstate", follow, { signal: leaving.signal });
    addEventListener("toggle", record, { signal: leaving.signal, capture: true });
    return () => leaving.abort();
  }, [isShown]);
}

function Cancel({ id }: { id: string }): ReactNode {
  const { busy, problem, act } = useAction();
  const cancel = (): void => {
    if (confirm("End this run for good? It cannot be resumed.")) act(() => ask(`/runs/${id}/cancel`, {}));
  };
  return (
    <>
      <button type="button" aria-disabled={busy} onClick={cancel}>
        Cancel the run
      </button>
      <ErrorPanel problem={problem} />
    </>
  );
}

export function RunPage({ id }: { id: string }): ReactNode {
  const { state, liveness, problem, isCutOff } = useRun(id);
  useSheetInAddress(state !== undefined);
  const title = state && titleOf(state);
  useEffect(() => {
    if (title) document.title = `${title} · Ideasmith`;
  }, [title]);

  const troubles = (
    <>
      <ErrorPanel problem={problem} />
      {isCutOff && <ErrorPanel problem={{ message: "The server does not answer. Trying again…" }} />}
    </>
  );
  if (!state) {
    return (
      <>
        <h1>{problem ? "This run cannot be shown" : "Loading…"}</h1>
        {troubles}
      </>
    );
  }

  const isStored = !id.startsWith("~");
  const isOpen = isStored && !state.finished;
  const actions = (
    <>
      {isOpen && <Cancel id={id} />}
      <a className="button" href={`/api/runs/${id}/html`} download>
        Save as one file
      </a>
    </>
  );
  const notice = isOpen ? <Notice state={state} liveness={liveness} /> : undefined;
  const run = (
    <NumbersCard value={NumbersForm}>
      <Run state={state} driven={liveness?.driven ?? isStored} actions={actions} notice={notice} />
    </NumbersCard>
  );
  return (
    <>
      {troubles}
      {isStored && notesOf(state, "routes").length > 0 ? <Reviews runId={id}>{run}</Reviews> : run}
    </>
  );
}
