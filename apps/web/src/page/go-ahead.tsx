import type { Cap, CapOptions } from "@ideasmith/protocol";
import { type ReactNode, type RefObject, type SubmitEvent, useState } from "react";
import type { EstimateView } from "../api-types.ts";
import { Blocks } from "../views/blocks.tsx";
import { takeFocus } from "./focus.ts";
import { ErrorPanel, useAction } from "./requests.tsx";

export interface Edits {
  calls?: string;
  usd?: string;
}

interface Props {
  quote: EstimateView;
  /** In place of the quote's own. */
  suggested?: Cap | undefined;
  /** Keeps a cap that a person has typed, from one estimate to the next. */
  edits?: RefObject<Edits>;
  spentCalls?: number;
  label: string;
  onAgreed(cap: CapOptions): Promise<unknown>;
}

/** The estimate, and the one button that spends. */
export function GoAhead({ quote, suggested = quote.cap, edits, spentCalls = 0, label, onAgreed }: Props): ReactNode {
  const { blocks, estimate } = quote;
  const [typed, setTyped] = useState<Edits>(edits?.current ?? {});
  const { calls = String(suggested.maxCalls), usd = suggested.maxUsd?.toString() } = typed;
  const type = (edit: Edits): void => {
    setTyped({ ...typed, ...edit });
    if (edits) edits.current = { ...typed, ...edit };
  };
  const { busy, problem, act } = useAction();
  const isTight = Number(calls) < estimate.calls || Number(usd) < (estimate.usd?.low ?? 0);
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    act(() => onAgreed({ maxCalls: Number(calls), maxUsd: usd === undefined ? undefined : Number(usd) }));
  };
  return (
    <form className="card result" onSubmit={submit} aria-label="The estimate" tabIndex={-1} ref={takeFocus}>
      <Blocks of={blocks} />
      <fieldset className="row">
        <legend>The hard cap, for the whole run</legend>
        {usd !== undefined && (
          <label>
            Dollars
            <input
              type="number"
              required
              min={0}
              step="any"
              value={usd}
              onChange={({ target }) => type({ usd: target.value })}
            />
          </label>
        )}
        <label>
          Calls
          <input
            type="number"
            required
            min={spentCalls + 1}
            value={calls}
            onChange={({ target }) => type({ calls: target.value })}
          />
        </label>
      </fieldset>
      {isTight && <p className="warning">The cap is below the estimate, so expect the run to pause at it.</p>}
      <ErrorPanel problem={problem} />
      <button type="submit" className="primary" aria-disabled={busy}>
        {busy ? "Starting…" : label}
      </button>
    </form>
  );
}
