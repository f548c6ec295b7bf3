import type { RunState } from "@ideasmith/protocol";
import { capitalised, stepsOf } from "@ideasmith/reports";
import type { ReactNode } from "react";
import { Bar } from "./bar.tsx";

export function Steps({ state, driven }: { state: RunState; driven: boolean }): ReactNode {
  const steps = stepsOf(state);
  if (steps.length === 0) return driven && <p className="quiet">Getting ready…</p>;
  return (
    <section>
      <h2>So far</h2>
      <ol className="gauges">
        {steps.map(({ activity, done, asked }) => (
          <li key={activity}>
            <span>{capitalised(activity)}</span>
            <Bar share={done / asked} tone={done === asked ? "good" : driven ? "live" : "plain"} />
            <span>{`${done} of ${asked}`}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}
