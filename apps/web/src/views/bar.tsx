import type { ReactNode } from "react";
import { each } from "./blocks.tsx";
import type { Tone } from "./chip.tsx";

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

interface Props {
  /** From 0 to 1, as are the ticks. */
  share: number;
  tone: Tone;
  ticks?: number[];
}

/** A picture of a figure that stands beside it. */
export const Bar = ({ share, tone, ticks = [] }: Props): ReactNode => (
  <span className={`bar ${tone}`} aria-hidden="true">
    <span className="filled" style={{ width: percent(share) }} />
    {each(ticks, (tick) => (
      <span className="tick" style={{ left: percent(tick) }} />
    ))}
  </span>
);
