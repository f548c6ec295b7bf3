import { EventEmitter, once } from "node:events";
import { type CapOptions, InputError, messageOf } from "@ideasmith/protocol";
import { dollars, paragraph } from "@ideasmith/reports";
import { listed } from "@ideasmith/rubrics";
import { cadenceOf, readSetup, readWatchState, withLock } from "@ideasmith/workspace";
import { z } from "zod";
import { type CommandResult, overall } from "../command-result.ts";
import type { Context } from "../context.ts";
import { discoveryOf } from "../discovery/asking.ts";
import { unpricedMonth } from "../discovery/month.ts";
import { type Outcome, Watcher } from "../discovery/watcher.ts";
import { estimateEnding, goAhead, planBlocks, withoutGoAhead } from "../go-ahead.ts";
import { usualOf } from "../launch.ts";
import { inSession, type Session } from "../session.ts";
import { Calls, checked, numeric, readSettings, type Settings, Usd } from "../settings.ts";

function monthlyCap({ flags }: Context, { file }: Settings): CapOptions {
  const maxUsd = checked("--monthly-usd", numeric(Usd), flags.monthlyUsd) ?? file.watch?.monthlyUsd;
  const maxCalls = checked("--monthly-calls", numeric(Calls), flags.monthlyCalls) ?? file.watch?.monthlyCalls;
  if (maxUsd !== undefined || maxCalls !== undefined) return { maxUsd, maxCalls };
  throw new InputError("watch spends with nobody there, so it needs a cap for each month.", {
    hint: "Give --monthly-usd or --monthly-calls, or set watch.monthlyUsd in ideasmith.yaml.",
  });
}

/** Two watchers would each spend the month's cap. */
const WATCHING = { name: "watch", waitMs: 2_000, busy: "Another `ideasmith watch` is running in this folder." };

async function keepWatch(session: Session, watcher: Watcher, everyMs: number): Promise<never> {
  const { terminal, signal } = session;
  const bell = new EventEmitter();
  let rung = false;
  await watcher.listen(() => {
    rung = true;
    bell.emit("ring");
  });
  terminal.say("Watching. Ctrl-C stops.");
  for (;;) {
    rung = false;
    await watcher.look().catch((error: unknown) => {
      signal.throwIfAborted();
      terminal.say(`This look failed, and the next will try again. ${messageOf(error)}`);
    });
    const timer = setTimeout(() => bell.emit("ring"), rung ? 0 : everyMs);
    await once(bell, "ring", { signal }).finally(() => clearTimeout(timer));
  }
}

function onceEnding(outcomes: Outcome[]): CommandResult {
  const { exit, status } = overall(outcomes);
  const reason = outcomes.map((one) => one.reason).join(" ") || "Nothing is due.";
  return {
    exit,
    json: { runId: null, status, reason, runs: outcomes },
    notice: outcomes.length > 0 ? [] : [paragraph(reason)],
  };
}

export async function watch(context: Context): Promise<CommandResult> {
  const { flags, cwd } = context;
  if (flags.detach) throw new InputError("watch stays with its runs to write their files, so it has no --detach.");
  const settings = await readSettings(context);
  const month = monthlyCap(context, settings);
  const minutes = checked("--every", numeric(z.number().min(0.01).max(10_080)), flags.every) ?? 30;
  const usual = await usualOf(context, settings);
  const { config } = await readSetup(cwd);
  for (const mode of ["features", "products"] as const) cadenceOf(config, mode);

  return inSession(context, settings, async (session) => {
    const { submission, remarks } = await discoveryOf(
      session,
      { mode: undefined, product: undefined, focus: [], refresh: true },
      usual,
    );
    const plan = await session.client.plan(await session.gate.screen(submission));
    if (month.maxUsd !== undefined && !plan.estimate.usd) throw unpricedMonth();
    const limits = [
      ...(month.maxUsd === undefined ? [] : [dollars(month.maxUsd)]),
      ...(month.maxCalls === undefined ? [] : [`${month.maxCalls} calls`]),
    ];
    const standing = paragraph(
      `watch starts runs like this one on schedule and on events, without asking again, for at most ${listed(limits)} a month.`,
    );
    const screen = [...usual.preface, ...(await planBlocks(session, plan)), ...remarks, standing];
    if (flags.estimate) return estimateEnding(session, plan, screen);
    if (!(await goAhead(session, plan, screen))) return withoutGoAhead(null);

    return withLock(cwd, WATCHING, async () => {
      const watcher = new Watcher(session, usual, month, await readWatchState(cwd));
      if (!flags.once) return keepWatch(session, watcher, minutes * 60_000);
      await watcher.listen(() => {});
      return onceEnding(await watcher.look());
    });
  });
}
