import { EventEmitter, once } from "node:events";
import { badField, InputError, messageOf, parseField } from "@ideasmith/protocol";
import { dollars, paragraph } from "@ideasmith/reports";
import { listed } from "@ideasmith/rubrics";
import { cadenceOf, readSetup, readWatchState, withLock } from "@ideasmith/workspace";
import { z } from "zod";
import type { ClientContext } from "../context.ts";
import type { RunRequest } from "../jobs.ts";
import { type Prepared, preparePlan } from "../preview.ts";
import { RequestReader } from "../read-request.ts";
import { Calls, Usd } from "../settings/settings.ts";
import { unpricedMonth } from "./month.ts";
import { type WatchedOutcome, Watcher, type WatchPlan } from "./watcher.ts";

export interface WatchOptions extends Pick<WatchPlan, "onRun"> {
  monthlyUsd?: number | undefined;
  monthlyCalls?: number | undefined;
  /** Look once, run what is due, and stop. Otherwise it goes on until the client is closed. */
  once?: boolean | undefined;
  /** Minutes between two looks. */
  every?: number | undefined;
}

/** Two watchers would each spend the month's cap. */
const WATCHING = { name: "watch", waitMs: 2_000, busy: "Another watch is running in this folder." };

async function keepWatch(context: ClientContext, watcher: Watcher, everyMs: number): Promise<never> {
  const { signal } = context;
  const triggers = new EventEmitter();
  let isTriggered = false;
  await watcher.listen(() => {
    isTriggered = true;
    triggers.emit("look");
  });
  context.say("Watching.");
  for (;;) {
    isTriggered = false;
    await watcher.look().catch((error: unknown) => {
      signal.throwIfAborted();
      context.say(`This look failed, and the next will try again. ${messageOf(error)}`);
    });
    const timer = setTimeout(() => triggers.emit("look"), isTriggered ? 0 : everyMs);
    await once(triggers, "look", { signal }).finally(() => clearTimeout(timer));
  }
}

/** One go-ahead for discoveries on schedule and on events, within a cap for each month. */
export async function prepareWatch(
  context: ClientContext,
  request: RunRequest<"discover">,
  options: WatchOptions,
): Promise<Prepared<WatchedOutcome[]>> {
  const { cwd } = context;
  if (request.detach) throw badField("detach", "a watch stays with its runs to write their files");
  const { watch } = (await context.settings()).file;
  const maxUsd = parseField("monthlyUsd", Usd, options.monthlyUsd) ?? watch?.monthlyUsd;
  const maxCalls = parseField("monthlyCalls", Calls, options.monthlyCalls) ?? watch?.monthlyCalls;
  if (maxUsd === undefined && maxCalls === undefined)
    throw new InputError("watch spends with nobody there, so it needs a cap for each month.", {
      code: "no-monthly-cap",
    });
  const minutes = parseField("every", z.number().min(0.01).max(10_080), options.every) ?? 30;
  const { config } = await readSetup(cwd);
  for (const mode of ["features", "products"] as const) cadenceOf(config, mode);

  const reader = new RequestReader(context, { ...request, refresh: true });
  const { input, remarks = [] } = await reader.read();
  const { runs } = await context.session();
  const plan = await runs.plan(input);
  if (maxUsd !== undefined && !plan.estimate.usd) throw unpricedMonth();
  const limits = [
    ...(maxUsd === undefined ? [] : [dollars(maxUsd)]),
    ...(maxCalls === undefined ? [] : [`${maxCalls} calls`]),
  ];
  const standing = `watch starts runs like this one on schedule and on events, without asking again, for at most ${listed(limits)} a month.`;
  const { gate, modelUnset } = reader;
  const details = { gate, modelUnset, remarks: [...reader.remarks, ...remarks, paragraph(standing)] };
  return preparePlan(context, plan, details, () =>
    withLock(cwd, WATCHING, async () => {
      const watching = { request, month: { maxUsd, maxCalls }, onRun: options.onRun };
      const watcher = new Watcher(context, runs, watching, await readWatchState(cwd));
      if (!options.once) return keepWatch(context, watcher, minutes * 60_000);
      await watcher.listen(() => {});
      return watcher.look();
    }),
  );
}
