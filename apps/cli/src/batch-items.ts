import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { type Cap, type CapOptions, type Plan, type RunState, type Submission, spendOf } from "@ideasmith/protocol";
import { sum } from "@ideasmith/rubrics";
import type { Session } from "./session.ts";

export interface Item {
  id: string;
  submission: Submission;
  /** Its cap is the most that this item will have spent in the end. */
  plan: Plan;
  stored: RunState | undefined;
  /** It has ended, waits for an answer, or is running, so the batch leaves it as it is. */
  isLeft: boolean;
  /** Its earlier runs, whose spend still counts. */
  cancelled: RunState[];
}

export interface Amount {
  calls: number;
  usd: number;
}

export async function inTurns<Input, Output>(
  inputs: Input[],
  atOnce: number,
  work: (input: Input) => Promise<Output>,
): Promise<Output[]> {
  const outputs: Output[] = [];
  const queue = inputs.entries();
  const lane = async (): Promise<void> => {
    for (const [index, input] of queue) outputs[index] = await work(input);
  };
  await Promise.all(Array.from({ length: atOnce }, lane));
  return outputs;
}

export function spentOn(runs: (RunState | undefined)[]): Amount {
  const spends = runs.flatMap((run) => (run ? spendOf(run) : []));
  return { calls: sum(spends.map(({ calls }) => calls)), usd: sum(spends.map(({ usd }) => usd ?? 0)) };
}

/** An id comes from what is asked, so the same command takes up its own runs again. One that was cancelled gets a successor. */
async function itemFor({ client }: Session, submission: Submission, repeats: number): Promise<Item> {
  const plan = await client.plan(submission);
  const digest = createHash("sha256")
    .update(JSON.stringify([plan.request, plan.casting, repeats]))
    .digest("hex");
  for (const cancelled: RunState[] = []; ; ) {
    const id = `each-${digest.slice(0, 12)}${cancelled.length > 0 ? `-${cancelled.length + 1}` : ""}`;
    const stored = (await client.exists(id)) ? await client.read(id) : undefined;
    if (stored?.finished && stored.finished.status !== "completed") {
      cancelled.push(stored);
      continue;
    }
    const item = { id, submission, plan, stored, isLeft: false, cancelled };
    const agreed = stored?.terms?.cap;
    if (!agreed) return item;
    const { calls, usd } = spentOn([stored]);
    const left = (cap: Cap): Item => ({ ...item, isLeft: true, plan: { ...plan, cap } });
    if (stored.finished) return left({ maxCalls: calls, maxUsd: plan.cap.maxUsd === null ? null : usd });
    return (stored.waiting ? "about" in stored.waiting : await client.isDriven(stored)) ? left(agreed) : item;
  }
}

/** A flag's cap is for the whole batch, over every time that it is given. What is still free of it is split evenly. */
function withShares(items: Item[], { maxCalls, maxUsd }: CapOptions): Item[] {
  const held = ({ isLeft, plan: { cap }, stored }: Item): Amount =>
    isLeft ? { calls: cap.maxCalls, usd: cap.maxUsd ?? 0 } : spentOn([stored]);
  const taken = items.flatMap((item) => [held(item), spentOn(item.cancelled)]);
  const open = items.filter(({ isLeft }) => !isLeft).length;
  const shareOf = (whole: number, part: keyof Amount): number =>
    Math.max(0, whole - sum(taken.map((one) => one[part]))) / open;
  const calls = maxCalls === undefined ? undefined : Math.floor(shareOf(maxCalls, "calls"));
  const usd = maxUsd === undefined ? undefined : shareOf(maxUsd, "usd");
  return items.map((item) => {
    if (item.isLeft) return item;
    const { cap } = item.plan;
    const own = {
      maxCalls: calls === undefined ? cap.maxCalls : Math.min(cap.maxCalls, held(item).calls + calls),
      maxUsd:
        usd === undefined ? cap.maxUsd : Math.min(cap.maxUsd ?? 0, Math.floor((held(item).usd + usd) * 1e6) / 1e6),
    };
    return { ...item, plan: { ...item.plan, cap: own } };
  });
}

export async function itemsOf(session: Session, submissions: Submission[], atOnce: number): Promise<Item[]> {
  const items = await inTurns([...submissions.entries()], atOnce, ([index, asked]) =>
    itemFor(session, asked, submissions.slice(0, index).filter((other) => isDeepStrictEqual(other, asked)).length),
  );
  return withShares(items, session.settings.asked);
}
