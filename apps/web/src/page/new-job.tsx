import type { JobForm } from "@ideasmith/client";
import type { CapOptions } from "@ideasmith/protocol";
import { type ReactNode, type SubmitEvent, useEffect, useRef, useState } from "react";
import type { EstimateView } from "../api-types.ts";
import { type Edits, GoAhead } from "./go-ahead.tsx";
import { ask, ErrorPanel, useAction, useAnswer } from "./requests.tsx";

const DRAFT = "idea";

type Job = JobForm["job"];

const JOBS: [Job, string, string][] = [
  ["forge", "Forge", "Get a verdict on an idea, its best version and a test."],
  ["diagnose", "Diagnose", "Find out where an idea is weak, and why."],
  ["discover", "Discover", "Look for ideas in cited research."],
  ["run", "Chain", "Diagnose an idea, forge it, and get a decision memo."],
];

/** The form holds only the fields that its job takes. */
function readForm(form: FormData): JobForm {
  const text = (name: string): string | undefined => form.get(name)?.toString() || undefined;
  const lines = (name: string): string[] | undefined =>
    text(name)
      ?.split("\n")
      .filter((line) => line.trim());
  return {
    job: text("job") as Job,
    idea: text("idea"),
    lite: form.has("size") ? text("size") === "lite" : undefined,
    quick: text("size") === "quick" || undefined,
    founder: text("founder")?.trim() || undefined,
    research: form.has("research") || undefined,
    constraints: lines("constraints"),
    focus: lines("focus"),
    mode: text("mode") as JobForm["mode"],
  };
}

const ForgeFields = ({ job }: { job: Job }): ReactNode => (
  <>
    <fieldset className="row">
      <legend>Mode</legend>
      <label>
        <input type="radio" name="size" value="full" defaultChecked /> Full: eight contenders
      </label>
      <label>
        <input type="radio" name="size" value="lite" /> Lite: four, for under half the calls
      </label>
      <label>
        <input type="radio" name="size" value="quick" /> Quick: no tournament, five calls
      </label>
    </fieldset>
    {job === "forge" && (
      <label>
        <input type="checkbox" name="research" /> Gather evidence from the web, and check what the models recall
      </label>
    )}
    <label>
      Constraints, if any, one on each line
      <textarea name="constraints" rows={2} dir="auto" placeholder="No more than $5,000 to launch" />
    </label>
  </>
);

interface FounderStatus {
  known: boolean;
  asked: boolean;
}

/** It is open until it has been answered or skipped once. */
const FounderField = ({ known, asked }: FounderStatus): ReactNode => (
  <details open={!known && !asked}>
    <summary>{known ? "Describe another founder, for this run only" : "Who are you? You may skip this."}</summary>
    <label>
      Skills and contacts, cash, time, ambition and country{!known && ". It is kept for later runs."}
      <textarea
        name="founder"
        rows={2}
        dir="auto"
        placeholder="A nurse in Ireland who cannot code, with €10,000 and two days a week. I want a living."
      />
    </label>
  </details>
);

const DiscoveryFields = (): ReactNode => (
  <>
    <label>
      Markets or themes to keep to, one on each line
      <textarea name="focus" rows={3} dir="auto" placeholder="Software for self-employed plumbers" />
    </label>
    <label>
      Look for
      <select name="mode">
        <option value="">Whatever suits this folder</option>
        <option value="features">Features for its products</option>
        <option value="products">New products</option>
        <option value="both">Both</option>
      </select>
    </label>
  </>
);

export function NewJob(): ReactNode {
  const [job, setJob] = useState<Job>("forge");
  // The draft outlasts a look at another job, or at another page.
  const [idea, setIdea] = useState(sessionStorage.getItem(DRAFT) ?? "");
  useEffect(() => sessionStorage.setItem(DRAFT, idea), [idea]);
  const edits = useRef<Edits>({});
  const [quoted, setQuoted] = useState<{ form: JobForm; quote: EstimateView }>();
  const { busy, problem, act } = useAction();
  const { answer: founder } = useAnswer<FounderStatus>("/founder");

  const estimate = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = readForm(new FormData(event.currentTarget));
    act(async () => setQuoted({ form, quote: await ask<EstimateView>("/estimate", form) }));
  };
  const start = async (cap: CapOptions): Promise<void> => {
    if (job !== "discover" && founder?.known === false) await ask("/founder", { answer: quoted?.form.founder ?? "" });
    const { runId } = await ask<{ runId: string | null }>("/runs", { ...quoted?.form, ...cap });
    sessionStorage.removeItem(DRAFT);
    location.assign(runId ? `/runs/${runId}` : "/");
    // The button stays off until the next page has come, and Back finds no go-ahead to give twice.
    await new Promise((left) => addEventListener("pagehide", left));
    setQuoted(undefined);
  };

  return (
    <div className="narrow">
      <h1>Start a job</h1>
      <form onSubmit={estimate} onChange={() => setQuoted(undefined)}>
        <fieldset disabled={busy}>
          <fieldset className="choices">
            <legend>What should be done?</legend>
            {JOBS.map(([value, name, about]) => (
              <label key={value}>
                <input type="radio" name="job" value={value} checked={job === value} onChange={() => setJob(value)} />
                <b>{name}</b> <span className="quiet">{about}</span>
              </label>
            ))}
          </fieldset>
          {job === "discover" ? (
            <DiscoveryFields />
          ) : (
            <label>
              Your idea
              <textarea
                name="idea"
                rows={5}
                required
                dir="auto"
                placeholder="Who is it for, how does it work, and what does it cost?"
                value={idea}
                onChange={({ target }) => setIdea(target.value)}
              />
            </label>
          )}
          {job !== "discover" && founder && <FounderField {...founder} />}
          {(job === "forge" || job === "run") && <ForgeFields job={job} />}
          <ErrorPanel problem={problem} />
          <button type="submit" className={quoted ? "" : "primary"}>
            See the estimate
          </button>
        </fieldset>
      </form>
      {quoted && <GoAhead quote={quoted.quote} edits={edits} label="Go ahead" onAgreed={start} />}
    </div>
  );
}
