import type { Liveness } from "@ideasmith/client";
import { type Cap, type RecordOf, type ResumeRequest, type RunState, spendOf } from "@ideasmith/protocol";
import { inert } from "@ideasmith/reports";
import { listed } from "@ideasmith/rubrics";
import type { ReactNode, SubmitEvent } from "react";
import type { EstimateView } from "../api-types.ts";
import { each } from "../views/blocks.tsx";
import { takeFocus } from "./focus.ts";
import { GoAhead } from "./go-ahead.tsx";
import { ask, ErrorPanel, useAction, useAnswer } from "./requests.tsx";

type Waiting = RecordOf<"waiting">;

const goOn = ({ id, waiting }: RunState, request: ResumeRequest): Promise<unknown> =>
  ask(`/runs/${id}/resume`, { waiting: waiting?.n, ...request });

function Resume({ state, label, suggested }: { state: RunState; label: string; suggested?: Cap }): ReactNode {
  const { answer, problem } = useAnswer<EstimateView>(`/runs/${state.id}/estimate`);
  if (!answer) return <ErrorPanel problem={problem} />;
  return (
    <GoAhead
      quote={answer}
      suggested={suggested}
      spentCalls={spendOf(state).calls}
      label={label}
      onAgreed={(cap) => goOn(state, cap)}
    />
  );
}

function Question({ state, waiting }: { state: RunState; waiting: Extract<Waiting, { about: string }> }): ReactNode {
  const { busy, problem, act } = useAction();
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const given = new FormData(event.currentTarget).getAll("reply").map((reply) => reply.toString().trim());
    if (waiting.reason === "several") {
      act(() => goOn(state, { pick: Number(given[0]) }));
      return;
    }
    const answer = waiting.questions.flatMap((question, n) => (given[n] ? [`${question} ${given[n]}`] : [])).join("\n");
    act(() => (answer ? goOn(state, { answer }) : Promise.reject({ message: "Answer at least one question." })));
  };
  return (
    <form className="card result" onSubmit={submit} tabIndex={-1} ref={takeFocus}>
      <fieldset aria-busy={busy}>
        <legend>{inert(waiting.message)}</legend>
        {waiting.reason === "vague"
          ? each(waiting.questions, (question) => (
              <label>
                {inert(question)}
                <input name="reply" dir="auto" />
              </label>
            ))
          : each(waiting.ideas, (idea, n) => (
              <label>
                <input type="radio" name="reply" required value={n + 1} /> {inert(idea)}
              </label>
            ))}
        <ErrorPanel problem={problem} />
        <div className="actions">
          <button type="submit" className="primary">
            {waiting.reason === "vague" ? "Answer" : "Go on with this one"}
          </button>
          {waiting.reason === "vague" && (
            <button type="button" onClick={() => act(() => goOn(state, { force: true }))}>
              Go on as it is
            </button>
          )}
        </div>
      </fieldset>
    </form>
  );
}

function Pause({ state, waiting }: { state: RunState; waiting: Waiting }): ReactNode {
  switch (waiting.reason) {
    case "vague":
    case "several":
      return <Question state={state} waiting={waiting} />;
    case "go-ahead":
    case "paused":
      return <Resume state={state} label="Go ahead" />;
    case "cap":
      return (
        <>
          <p className="panel wary">{inert(waiting.message)}</p>
          <Resume state={state} label="Raise the cap" suggested={waiting.enough} />
        </>
      );
    default:
      return (
        <>
          <ErrorPanel problem={waiting} />
          <Resume state={state} label="Try again" />
        </>
      );
  }
}

/** What an unfinished run needs of a person, if anything. */
export function Notice({ state, liveness }: { state: RunState; liveness: Liveness | undefined }): ReactNode {
  if (state.waiting) return <Pause key={state.waiting.n} state={state} waiting={state.waiting} />;
  if (liveness?.missingRoles.length) {
    return (
      <p className="panel wary">
        No {listed(liveness.missingRoles)} agent is running. This goes on once the swarm is whole.
      </p>
    );
  }
  if (liveness?.driven !== false) return null;
  return (
    <>
      <p className="panel wary">
        Nothing is working on this run. Every finished call is stored, and is not paid for again.
      </p>
      <Resume state={state} label="Resume" />
    </>
  );
}
