import { inert } from "@ideasmith/reports";
import { type ReactNode, useEffect, useState } from "react";
import type { Refusal } from "../api-types.ts";

const NO_ANSWER: Refusal = {
  message: "The server does not answer.",
  hint: "Is the command that started it still running?",
};

/** A GET, or with a body a POST. It rejects with a `Refusal`. */
export async function ask<Answer>(path: string, body?: object): Promise<Answer> {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const noAnswer = (): Promise<never> => Promise.reject(NO_ANSWER);
  const response = await fetch(`/api${path}`, post).catch(noAnswer);
  const answer: Answer = await response.json().catch(noAnswer);
  return response.ok ? answer : Promise.reject(answer);
}

interface Fetched<Answer> {
  answer?: Answer;
  problem?: Refusal;
}

/** With `everyMs` it asks again and again, and keeps the last answer through a failure. */
export function useAnswer<Answer>(path: string | undefined, everyMs?: number): Fetched<Answer> {
  const [fetched, setFetched] = useState<Fetched<Answer>>({});
  useEffect(() => {
    let isWanted = true;
    const load = async (): Promise<void> => {
      if (!isWanted || !path) return;
      await ask<Answer>(path).then(
        (answer) => isWanted && setFetched({ answer }),
        (problem: Refusal) => isWanted && setFetched((before) => ({ ...before, problem })),
      );
      if (everyMs) setTimeout(load, everyMs);
    };
    load();
    return () => {
      isWanted = false;
    };
  }, [path, everyMs]);
  return fetched;
}

interface Action {
  /** While this holds, `act` does nothing, so that a second click cannot pay twice. */
  busy: boolean;
  problem: Refusal | undefined;
  act(work: () => Promise<unknown>): void;
}

export function useAction(): Action {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Refusal>();
  const act = (work: () => Promise<unknown>): void => {
    if (busy) return;
    setBusy(true);
    setProblem(undefined);
    work()
      .catch(setProblem)
      .finally(() => setBusy(false));
  };
  return { busy, problem, act };
}

export const ErrorPanel = ({ problem }: { problem: Refusal | undefined }): ReactNode =>
  problem && (
    <p className="panel bad" role="alert">
      {inert([problem.message, problem.hint].filter(Boolean).join("\n"))}
    </p>
  );
