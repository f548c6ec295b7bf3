import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import {
  type Cap,
  type CapOptions,
  type JobInput,
  type Plan,
  type Redo,
  type RunState,
  spendOf,
} from "@ideasmith/protocol";
import { inCents, required, sum } from "@ideasmith/rubrics";
import type { Runs } from "@ideasmith/runtime";
import pMap from "p-map";
import { agreedTo } from "../preview.ts";

export interface BatchItem {
  id: string;
  input: JobInput;
  /** Its cap is the most that this item will have spent in the end. */
  plan: Plan;
  stored: RunState | undefined;
  /** It has ended, waits for an answer, or is running, so the batch leaves it as it is. */
  isSkipped: boolean;
  /** Its earlier runs, whose spend still counts. */
  cancelled: RunState[];
}

export interface Amount {
  calls: number;
  usd: number;
}

export function spentOn(runs: (RunState | undefined)[]): Amount {
  const spends = runs.flatMap((run) => (run ? spendOf(run) : []));
  return { calls: sum(spends.map(({ calls }) => calls)), usd: sum(spends.map(({ usd }) => usd ?? 0)) };
}

/** An id comes from what is asked, so the same command takes up its own runs again. One that was cancelled gets a successor. */
async function itemFor(runs: Runs, input: JobInput, repeats: number): Promise<BatchItem> {
  const plan = await runs.plan(input);
  const digest = createHash("sha256")
    .update(JSON.stringify([plan.request, plan.casting, repeats]))
    .digest("hex");
  for (const cancelled: RunState[] = []; ; ) {
    const id = `each-${digest.slice(0, 12)}${cancelled.length > 0 ? `-${cancelled.length + 1}` : ""}`;
    const stored = (await runs.exists(id)) ? await runs.read(id) : undefined;
    if (stored?.finished && stored.finished.status !== "completed") {
      cancelled.push(stored);
      continue;
    }
    const item = { id, input, plan, stored, isSkipped: false, cancelled };
    const agreed = stored?.terms?.cap;
    if (!agreed) return item;
    const { calls, usd } = spentOn([stored]);
    const left = (cap: Cap): BatchItem => ({ ...item, isSkipped: true, plan: { ...plan, cap } });
    if (stored.finished) return left({ maxCalls: calls, maxUsd: plan.cap.maxUsd === null ? null : usd });
    if (stored.waiting ? "about" in stored.waiting : await runs.isDriven(stored)) return left(agreed);
    return { ...item, plan: await runs.plan({ kind: "resume", id, ...agreedTo(plan) }) };
  }
}

/** A request's cap is for the whole batch, over every time that it is given. What is still free of it is split evenly. */
function withShares(items: BatchItem[], { maxCalls, maxUsd }: CapOptions): BatchItem[] {
  const held = ({ isSkipped, plan: { cap }, stored }: BatchItem): Amount =>
    isSkipped ? { calls: cap.maxCalls, usd: cap.maxUsd ?? 0 } : spentOn([stored]);
  const taken = items.flatMap((item) => [held(item), spentOn(item.cancelled)]);
  const open = items.filter(({ isSkipped }) => !isSkipped).length;
  const shareOf = (whole: number, part: keyof Amount): number =>
    Math.max(0, whole - sum(taken.map((one) => one[part]))) / open;
  const calls = maxCalls === undefined ? undefined : Math.floor(shareOf(maxCalls, "calls"));
  const usd = maxUsd === undefined ? undefined : shareOf(maxUsd, "usd");
  return items.map((item) => {
    if (item.isSkipped) return item;
    const { cap } = item.plan;
    const own = {
      maxCalls: calls === undefined ? cap.maxCalls : Math.min(cap.maxCalls, held(item).calls + calls),
      maxUsd:
        usd === undefined ? cap.maxUsd : Math.min(cap.maxUsd ?? 0, Math.floor((held(item).usd + usd) * 1e6) / 1e6),
    };
    return { ...item, plan: { ...item.plan, cap: own } };
  });
}

export async function planItems(
  runs: Runs,
  inputs: JobInput[],
  cap: CapOptions,
  concurrency: number,
): Promise<BatchItem[]> {
  const repeatsAt = (index: number): number =>
    inputs.slice(0, index).filter((other) => isDeepStrictEqual(other, inputs[index])).length;
  return withShares(await pMap(inputs, (input, index) => itemFor(runs, input, repeatsAt(index)), { concurrency }), cap);
}

/** One plan for the go-ahead, with the calls, the cost and the cap of all the items. */
export function sumPlans(items: BatchItem[]): Plan {
  const plans = items.map(({ plan }) => plan);
  const first = required(plans[0], "a plan");
  const wasted = spentOn(items.flatMap(({ cancelled }) => cancelled));
  const total = (part: (plan: Plan) => number | null | undefined): number => sum(plans.map((plan) => part(plan) ?? 0));
  return {
    ...first,
    cap: {
      maxCalls: total(({ cap }) => cap.maxCalls) + wasted.calls,
      maxUsd: first.cap.maxUsd === null ? null : inCents(total(({ cap }) => cap.maxUsd) + wasted.usd),
    },
    estimate: {
      ...first.estimate,
      calls: total(({ estimate }) => estimate.calls),
      usd: first.estimate.usd && {
        low: inCents(total(({ estimate }) => estimate.usd?.low)),
        high: inCents(total(({ estimate }) => estimate.usd?.high)),
      },
    },
    redo: sumRedos(plans.flatMap(({ redo }) => redo ?? [])),
  };
}

function sumRedos(redos: Redo[]): Redo | undefined {
  if (redos.length === 0) return undefined;
  const steps = redos.flatMap((redo) => redo.steps);
  const countOf = (label: string): number => sum(steps.map((step) => (step.label === label ? step.count : 0)));
  return {
    tries: redos.flatMap(({ tries }) => tries),
    steps: [...new Set(steps.map(({ label }) => label))].map((label) => ({ label, count: countOf(label) })),
    calls: sum(redos.map(({ calls }) => calls)),
    usd: redos.some(({ usd }) => usd === null) ? null : sum(redos.map(({ usd }) => usd ?? 0)),
  };
}
