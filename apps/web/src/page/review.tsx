import type { Review, ScoredIdea } from "@ideasmith/protocol";
import { inert } from "@ideasmith/reports";
import { createContext, type ReactNode, use, useState } from "react";
import type { Decided } from "../api-types.ts";
import { Chip } from "../views/chip.tsx";
import { Reviewing } from "../views/discovery/discovery.tsx";
import { ask, ErrorPanel, useAction, useAnswer } from "./requests.tsx";

const CHOICES: [Review["status"], string][] = [
  ["approved", "Approve"],
  ["rejected", "Reject"],
  ["deferred", "Defer"],
];

const Stored = createContext({ runId: "", decisions: new Map<string, Decided>() });

function Choices({ idea: { slug, title } }: { idea: ScoredIdea }): ReactNode {
  const { runId, decisions } = use(Stored);
  const [decided, setDecided] = useState<Decided & { files: string[] }>();
  const [note, setNote] = useState("");
  const { busy, problem, act } = useAction();
  const { status = "proposed", note: noted } = decided ?? decisions.get(slug) ?? {};
  const decide = (chosen: Review["status"]): void =>
    act(async () => {
      const review: Review = { status: chosen, note: note.trim() || undefined };
      const { files } = await ask<{ files: string[] }>(`/runs/${runId}/ideas/${encodeURIComponent(slug)}`, review);
      setDecided({ ...review, files });
    });
  return (
    <fieldset className="review" aria-busy={busy} aria-label={inert(`Decide on ${title}`)}>
      <div className="actions">
        <input
          aria-label="A note on your decision"
          placeholder="A note, if any"
          dir="auto"
          value={note}
          onChange={({ target }) => setNote(target.value)}
        />
        {CHOICES.map(([value, label]) => (
          <button key={value} type="button" aria-pressed={status === value} onClick={() => decide(value)}>
            {label}
          </button>
        ))}
      </div>
      <p className="quiet" role="status">
        {status !== "proposed" && <Chip tone={status === "approved" ? "good" : "plain"}>{status}</Chip>}
        {noted && inert(` “${noted}”`)}
        {decided?.files[0] && ` Written to ${decided.files.join(", ")}`}
      </p>
      <ErrorPanel problem={problem} />
    </fieldset>
  );
}

/** Lets the ideas within be decided on. */
export function Reviews({ runId, children }: { runId: string; children: ReactNode }): ReactNode {
  const { answer = {} } = useAnswer<Record<string, Decided>>("/ideas");
  return (
    <Stored value={{ runId, decisions: new Map(Object.entries(answer)) }}>
      <Reviewing value={Choices}>{children}</Reviewing>
    </Stored>
  );
}
