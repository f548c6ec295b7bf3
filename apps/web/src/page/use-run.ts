import { apply, emptyRun, type RunRecord, type RunState } from "@ideasmith/protocol";
import { useEffect, useState } from "react";
import type { Liveness, Problem } from "../desk.ts";

interface Followed {
  state?: RunState;
  pulse?: Liveness | undefined;
  problem?: Problem;
  /** The browser is trying to reconnect. */
  isCutOff?: boolean;
}

export function useRun(id: string): Followed {
  const [followed, setFollowed] = useState<Followed>({});
  useEffect(() => {
    const state = emptyRun(id);
    const events = new EventSource(`/api/runs/${id}/events`);
    const update = (news: Followed): void => setFollowed((before) => ({ ...before, ...news }));
    const on = <Data>(name: string, handle: (data: Data) => void): void =>
      events.addEventListener(name, ({ data }) => handle(JSON.parse(data)));

    on<RunRecord[]>("records", (records) => {
      for (const record of records) apply(state, record);
      // A new record outdates a pulse that found nobody at work.
      setFollowed((before) => ({ ...before, state, pulse: before.pulse?.driven ? before.pulse : undefined }));
    });
    on<Liveness>("pulse", (pulse) => update({ pulse }));
    on("end", () => events.close());
    on<Problem>("problem", (problem) => {
      events.close();
      update({ problem });
    });
    events.onopen = () => update({ isCutOff: false });
    events.onerror = () =>
      update(
        events.readyState === EventSource.CLOSED
          ? { problem: { message: "The server turned this page away.", hint: "Reload it." } }
          : { isCutOff: true },
      );
    return () => events.close();
  }, [id]);
  return followed;
}
