import type { Liveness } from "@ideasmith/client";
import { apply, emptyRun, type RunRecord, type RunState } from "@ideasmith/protocol";
import { useEffect, useState } from "react";
import type { Refusal } from "../api-types.ts";

interface Followed {
  state?: RunState;
  liveness?: Liveness | undefined;
  problem?: Refusal;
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
      // A new record outdates the news that nobody is at work.
      setFollowed((before) => ({ ...before, state, liveness: before.liveness?.driven ? before.liveness : undefined }));
    });
    on<Liveness>("pulse", (liveness) => update({ liveness }));
    on("end", () => events.close());
    on<Refusal>("problem", (problem) => {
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
