import type { Cap, CapWishes } from "@ideasmith/protocol";
import { type ReactNode, type SubmitEvent, useState } from "react";
import type { Quote } from "../desk.ts";
import { Blocks } from "../views/blocks.tsx";
import { Trouble, useAction } from "./requests.tsx";

interface Props {
  quote: Quote;
  /** In place of the quote's own. */
  suggested?: Cap | undefined;
  label: string;
  onAgreed(cap: CapWishes): Promise<unknown>;
}

/** The estimate, and the one button that spends. */
export function GoAhead({ quote: { blocks, estimate, cap }, suggested = cap, label, onAgreed }: Props): ReactNode {
  const [calls, setCalls] = useState(String(suggested.maxCalls));
  const [usd, setUsd] = useState(suggested.maxUsd?.toString());
  const { busy, problem, act } = useAction();
  const isTight = Number(calls) < estimate.calls || Number(usd) < (estimate.usd?.low ?? 0);
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    act(() => onAgreed({ maxCalls: Number(calls), maxUsd: usd === undefined ? undefined : Number(usd) }));
  };
  return (
    <form className="card result" onSubmit={submit} aria-label="The estimate">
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
              onChange={({ target }) => setUsd(target.value)}
            />
          </label>
        )}
        <label>
          Calls
          <input type="number" required min={0} value={calls} onChange={({ target }) => setCalls(target.value)} />
        </label>
      </fieldset>
      {isTight && <p className="warning">The cap is below the estimate, so expect the run to pause at it.</p>}
      <Trouble problem={problem} />
      <button type="submit" className="primary" disabled={busy}>
        {busy ? "Starting…" : label}
      </button>
    </form>
  );
}
