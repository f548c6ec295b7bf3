import {
  badField,
  type Decision,
  InputError,
  type JobKind,
  ModelOptions,
  ORCHESTRATOR,
  parseFields,
  ResumeRequest,
  type Resumption,
  type RunOptions,
  type RunState,
  spendOf,
} from "@ideasmith/protocol";
import type { z } from "zod";
import type { ClientContext } from "./context.ts";
import { conclude, followRun } from "./follow.ts";
import { CLIENT_FIELDS } from "./jobs.ts";
import { agreedTo, type Prepared, preparePlan, prepareWithoutCalls } from "./preview.ts";
import { RequestReader } from "./read-request.ts";
import { whileRolesLast } from "./roles.ts";
import { type Run, type RunResult, settledRun, toRunResult } from "./run.ts";

export interface PreparedRun<Kind extends JobKind = JobKind> extends Prepared<Run<Kind>, Kind> {
  /** @internal In place of `start`. Stores the run with no cap, so that it waits, and a later go-ahead need not repeat the request. */
  hold?(): Promise<RunResult<Kind>>;
}

export function requireCap({ maxCalls, maxUsd }: { maxCalls?: number; maxUsd?: number | null }): void {
  if (maxCalls !== undefined || maxUsd !== undefined) return;
  const hint = "Give maxUsd or maxCalls. The estimate suggests both.";
  throw new InputError("Nothing is spent without a cap.", { code: "no-cap", hint });
}

const detached = (runId: string): Run => settledRun(runId, { runId, status: "running", reason: "detached" });

export async function prepareRun(context: ClientContext, request: unknown): Promise<PreparedRun> {
  const reader = new RequestReader(context, request);
  const { input, runWithoutCalls, beforeStart, remarks = [] } = await reader.read();
  if (runWithoutCalls) return prepareWithoutCalls(async () => settledRun(null, await runWithoutCalls()));
  const { runs } = await context.session();
  const plan = await runs.plan(input);
  const { gate, modelUnset } = reader;
  const { detach } = reader.request;
  const submit = (terms: Partial<RunOptions> & { attended?: boolean }): Promise<string> => {
    beforeStart?.();
    return runs.submit({ ...input, ...terms });
  };
  const details = { gate, detach, modelUnset, remarks: [...reader.remarks, ...remarks] };
  return {
    ...(await preparePlan(context, plan, details, async () => {
      const id = await submit(agreedTo(plan));
      return detach ? detached(id) : followRun(context, id, plan.request, 0);
    })),
    async hold() {
      const id = await submit({ maxUsd: undefined, maxCalls: undefined, attended: true });
      return toRunResult(await whileRolesLast(context, [ORCHESTRATOR], (signal) => runs.follow(id, { signal })));
    },
  };
}

export const ResumeOptions = ResumeRequest.extend({ ...ModelOptions.shape, ...CLIENT_FIELDS });
export type ResumeOptions = z.infer<typeof ResumeOptions>;

function refuseMisfits({ id: runId, waiting }: RunState, asked: ResumeOptions): void {
  if (asked.waiting !== undefined && asked.waiting !== waiting?.n)
    throw new InputError("That has been answered already.", { code: "already-answered", runId });
  if (asked.answer !== undefined && waiting?.reason !== "vague")
    throw badField("answer", "this run is not waiting for an answer");
  if (asked.pick !== undefined && waiting?.reason !== "several")
    throw badField("pick", "this run is not waiting for a choice");
}

/** A run keeps its own models and cap, unless `given` names others. One that has finished only gets its missing files. */
export async function prepareResume(
  context: ClientContext,
  wanted: string | undefined,
  given: unknown,
  isShown = true,
): Promise<Prepared> {
  const { runs, settings } = await context.session();
  const gate = context.gate();
  const { detach, ...request } = await gate.screen(parseFields(ResumeOptions, given));
  const state = await runs.read(wanted);
  const { id, waiting, terms } = state;
  if (state.finished) return prepareWithoutCalls(async () => settledRun(id, await conclude(context, state)));
  refuseMisfits(state, request);
  const { waiting: _, answer, pick, force, ...options } = { ...request, maxUsd: request.maxUsd ?? undefined };
  // The settings' cap serves as for a new run, but never replaces one that was agreed.
  const { maxUsd = settings.cap.maxUsd, maxCalls = settings.cap.maxCalls } = options;
  const first = terms?.cap ? {} : { maxUsd, maxCalls };
  const message: Decision | Resumption = waiting
    ? { kind: "decide", id, waiting: waiting.n, ...options, ...first, answer, pick, force }
    : { kind: "resume", id, ...options };
  const isUnanswered = waiting && "about" in waiting && !(answer ?? pick ?? force);
  const plan = await runs.plan(isUnanswered && message.kind === "decide" ? { ...message, force: true } : message);
  // A swarm goes on by itself, so following one of its runs spends nothing new.
  const onlyFollows = settings.broker && !waiting && Object.values(options).every((value) => value === undefined);
  const prepared = await preparePlan(context, plan, { gate, detach, spent: spendOf(state) }, async () => {
    if (isUnanswered) return settledRun(id, await conclude(context, state));
    if (!waiting && context.following.has(id))
      throw new InputError(`Run ${id} is going on already, under the cap that was agreed.`, {
        code: "run-busy",
        runId: id,
        hint: "Wait for it, or pause it.",
      });
    // Only a message with a cap is a go-ahead to ask again for stored results.
    if (!onlyFollows) await runs.decide(plan.redo && isShown ? { ...message, ...agreedTo(plan) } : message);
    return detach ? detached(id) : followRun(context, id, plan.request, state.pauses);
  });
  return { ...prepared, alreadyRunning: Boolean(onlyFollows) };
}
