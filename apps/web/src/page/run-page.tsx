import { type ReactNode, useEffect } from "react";
import { Run, titleOf } from "../views/run.tsx";
import { Notice } from "./notice.tsx";
import { ask, Trouble, useAction } from "./requests.tsx";
import { Reviews } from "./review.tsx";
import { useRun } from "./use-run.ts";

/** Keeps the open sheet in the address, so that a reload or a link opens it again. */
function useSheetInAddress(isShown: boolean): void {
  useEffect(() => {
    if (!isShown) return;
    const sheets = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(".sheet")];
    const hashOf = ({ id }: HTMLElement): string => `#${encodeURIComponent(id)}`;
    sheets()
      .find((sheet) => hashOf(sheet) === location.hash)
      ?.showPopover();
    const record = (): void => {
      const open = sheets().find((sheet) => sheet.matches(":popover-open"));
      history.replaceState(null, "", open ? hashOf(open) : location.pathname);
    };
    document.addEventListener("toggle", record, true);
    return () => document.removeEventListener("toggle", record, true);
  }, [isShown]);
}

function Cancel({ id }: { id: string }): ReactNode {
  const { busy, problem, act } = useAction();
  const cancel = (): void => {
    if (confirm("End this run for good? It cannot be resumed.")) act(() => ask(`/runs/${id}/cancel`, {}));
  };
  return (
    <>
      <button type="button" disabled={busy} onClick={cancel}>
        Cancel the run
      </button>
      <Trouble problem={problem} />
    </>
  );
}

export function RunPage({ id }: { id: string }): ReactNode {
  const { state, pulse, problem, isCutOff } = useRun(id);
  useSheetInAddress(state !== undefined);
  const title = state && titleOf(state);
  useEffect(() => {
    if (title) document.title = `${title} · Ideasmith`;
  }, [title]);

  const troubles = (
    <>
      <Trouble problem={problem} />
      {isCutOff && <Trouble problem={{ message: "The server does not answer. Trying again…" }} />}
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
  const notice = isOpen ? <Notice state={state} pulse={pulse} /> : undefined;
  const run = <Run state={state} driven={pulse?.driven ?? isStored} actions={actions} notice={notice} />;
  const kind = state.requested?.request.kind;
  return (
    <>
      {troubles}
      {isStored && (kind === "discover" || kind === "run") ? <Reviews runId={id}>{run}</Reviews> : run}
    </>
  );
}
