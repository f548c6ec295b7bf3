import { InputError, type Problem, parseField, type Spend, spendOf, toProblem } from "@ideasmith/protocol";
import { ideasRead, paragraph, type RunSummary, summaryOf } from "@ideasmith/reports";
import { rolesOf, sum } from "@ideasmith/rubrics";
import type { Runs } from "@ideasmith/runtime";
import { ideaFolders, SETTINGS_FILE, Slots } from "@ideasmith/workspace";
import pMap from "p-map";
import type { ClientContext } from "../context.ts";
import { conclude } from "../follow.ts";
import { type GivenIdea, readIdeasIn } from "../given-idea.ts";
import type { ReadJob } from "../job-reader.ts";
import { agreedTo, type Prepared, preparePlan, prepareWithoutCalls } from "../preview.ts";
import { RequestReader } from "../read-request.ts";
import { whileRolesLast } from "../roles.ts";
import { type RunResult, toRunResult } from "../run.ts";
import { type BatchItem, planItems, sumPlans } from "./items.ts";

export interface BatchOptions {
  /** A file with one idea on each line. Without it, the batch is every idea's folder. */
  each?: string | undefined;
  /** Runs open at a time. */
  parallel?: number | undefined;
  onRunEnded?(summary: RunSummary, ended: number, of: number): void;
}

/** What became of one idea. It has a `problem` where its folder could not be read, or its files not written. */
export interface BatchEntry {
  folder?: string | undefined;
  summary?: RunSummary;
  result?: RunResult;
  problem?: Problem;
}

export interface BatchResult {
  entries: BatchEntry[];
  /** With that of its runs that were cancelled. */
  spend: Pick<Spend, "calls" | "usd" | "reservedUsd">;
}

/** Starts the item's run or takes it up, and says how many of its pauses are answered. A question stays open. */
async function startOrResume(runs: Runs, { id, input, plan, stored, isSkipped }: BatchItem): Promise<number> {
  if (!stored) return runs.submit({ ...input, id, ...agreedTo(plan) }).then(() => 0);
  if (isSkipped) return 0;
  const { waiting, pauses } = stored;
  const terms = { id, ...agreedTo(plan) };
  await runs.decide(waiting ? { kind: "decide", waiting: waiting.n, ...terms } : { kind: "resume", ...terms });
  return pauses;
}

function sumSpends(spends: Spend[]): BatchResult["spend"] {
  return {
    calls: sum(spends.map(({ calls }) => calls)),
    usd: spends.some(({ usd }) => usd === null) ? null : sum(spends.map(({ usd }) => usd ?? 0)),
    reservedUsd: sum(spends.map(({ reservedUsd = 0 }) => reservedUsd)),
  };
}

const toEntry = (result: Promise<RunResult>): Promise<BatchEntry> =>
  result.then(
    (result) => ({ result }),
    (error: unknown) => ({ problem: toProblem(error) }),
  );

async function listIdeas({ gate, context }: RequestReader, each: string | undefined): Promise<GivenIdea[]> {
  if (each !== undefined) return (await readIdeasIn(gate, each)).map((text) => ({ text }));
  const folders = ideaFolders(context.cwd);
  if (folders.length > 0) return folders.map((folder) => ({ folder }));
  throw new InputError("There is no idea's folder under memory/ideas or ideas.", { code: "no-folders" });
}

/** Makes each idea a run of its own, under one go-ahead. */
export async function prepareBatch(
  context: ClientContext,
  request: unknown,
  options: BatchOptions,
): Promise<Prepared<BatchResult>> {
  const concurrency = parseField("parallel", Slots, options.parallel) ?? 8;
  const reader = new RequestReader(context, request);
  const ideas = await listIdeas(reader, options.each);
  const jobs: (ReadJob & { folder?: string | undefined })[] = [];
  const unread: BatchEntry[] = [];
  for (const given of ideas) {
    const folder = "folder" in given ? given.folder : undefined;
    // A folder that cannot be read is set aside, and the others go on.
    await reader.read(given).then(
      (job) => jobs.push({ ...job, folder }),
      (error: unknown) => {
        const problem = toProblem(error);
        if (!folder || problem.code !== "bad-file" || problem.file === SETTINGS_FILE) throw error;
        unread.push({ folder, problem });
      },
    );
  }
  async function withTheRest(paid: BatchEntry[], spends: Spend[]): Promise<BatchResult> {
    const entries = [...paid];
    for (const { folder, runWithoutCalls } of jobs)
      if (runWithoutCalls) entries.push({ folder, ...(await toEntry(runWithoutCalls())) });
    return { entries: [...entries, ...unread], spend: sumSpends(spends) };
  }
  const paid = jobs.filter(({ runWithoutCalls }) => !runWithoutCalls);
  if (paid.length === 0) return prepareWithoutCalls(() => withTheRest([], []));

  const { runs } = await context.session();
  const { maxUsd, maxCalls, detach } = reader.request;
  const inputs = paid.map(({ input }) => input);
  const items = await planItems(runs, inputs, { maxUsd: maxUsd ?? undefined, maxCalls }, concurrency);
  const plan = sumPlans(items);
  const begun = items.filter(({ stored }) => stored).length;
  const said = [
    ...unread.map(({ folder }) => `${folder} cannot be read, and is left out.`),
    ...(begun > 0
      ? [`${begun} of these were begun before. They are taken up where they stand, and what they spent counts.`]
      : []),
  ];
  const texts = options.each === undefined ? [] : ideasRead(ideas.flatMap((one) => ("text" in one ? one.text : [])));
  const remarks = [...texts, ...reader.remarks, ...said.map(paragraph)];

  let ended = 0;
  async function runItem(item: BatchItem, signal: AbortSignal): Promise<BatchEntry> {
    signal.throwIfAborted();
    const answered = await startOrResume(runs, item);
    if (detach) return { result: { runId: item.id, status: "running", reason: "detached" } };
    const state = await runs.follow(item.id, { answered, signal });
    const summary = summaryOf(state, false);
    options.onRunEnded?.(summary, ++ended, items.length);
    return { summary, result: toRunResult(state), ...(await toEntry(conclude(context, state))) };
  }

  const details = { gate: reader.gate, modelUnset: reader.modelUnset, runs: items.length, detach, remarks };
  return preparePlan(context, plan, details, async () => {
    const entries = await whileRolesLast(context, detach ? [] : rolesOf(plan.request), (signal) =>
      pMap(items, async (item, n) => ({ folder: paid[n]?.folder, ...(await runItem(item, signal)) }), { concurrency }),
    );
    const cancelled = items.flatMap((item) => item.cancelled.map(spendOf));
    return withTheRest(entries, [...entries.flatMap(({ summary }) => summary?.spend ?? []), ...cancelled]);
  });
}
