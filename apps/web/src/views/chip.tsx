import type { ListedRun } from "@ideasmith/reports";
import type { ReactNode } from "react";

export type Tone = "plain" | "good" | "wary" | "bad" | "live";

export const Chip = ({ tone = "plain", children }: { tone?: Tone; children: ReactNode }): ReactNode => (
  <span className={`chip ${tone}`}>{children}</span>
);

const TONES: Record<ListedRun["status"], Tone> = {
  completed: "good",
  running: "live",
  waiting: "wary",
  interrupted: "wary",
  cancelled: "plain",
  rejected: "bad",
  unreadable: "bad",
};

export function Status({ status, reason }: Pick<ListedRun, "status" | "reason">): ReactNode {
  const hasFailed = status === "waiting" && ["blocked", "failed", "incompatible"].includes(reason ?? "");
  if (hasFailed) return <Chip tone="bad">stopped by an error</Chip>;
  return <Chip tone={TONES[status]}>{status === "waiting" ? "waiting for you" : status}</Chip>;
}
