import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import {
  type CapWishes,
  describeIssues,
  hasCode,
  InputError,
  messageOf,
  SetupError,
  TRIGGER_SUBJECT,
  Trigger,
} from "@ideasmith/protocol";
import { listed } from "@ideasmith/rubrics";
import { type Cause, cadenceOf, dollars, paragraph, readSetup, readWatchState } from "@ideasmith/workspace";
import { z } from "zod";
import type { Context } from "../context.ts";
import { discoveryOf } from "../discovery/asking.ts";
import { type Outcome, Watcher } from "../discovery/watcher.ts";
import { type Ending, overall } from "../ending.ts";
import { estimateEnding, goAhead, planBlocks, withoutGoAhead } from "../go-ahead.ts";
import { usualOf } from "../launch.ts";
import { inSession, type Session } from "../session.ts";
import { Calls, checked, numeric, readSettings, type Settings, Usd } from "../settings.ts";

function monthlyCap({ flags }: Context, { file }: Settings): CapWishes {
  const maxUsd = checked("--monthly-usd", numeric(Usd), flags.monthlyUsd) ?? file.watch?.monthlyUsd;
  const maxCalls = checked("--monthly-calls", numeric(Calls), flags.monthlyCalls) ?? file.watch?.monthlyCalls;
  if (maxUsd !== undefined || maxCalls !== undefined) return { maxUsd, maxCalls };
  throw new InputError("watch spends with nobody there, so it needs a cap for each month.", {
    hint: "Give --monthly-usd or --monthly-calls, or set watch.monthlyUsd in ideasmith.yaml.",
  });
}

/** Two watchers would each spend the month's cap. */
async function ownWorkspace({ cwd }: Context): Promise<() => Promise<void>> {
  const folder = join(cwd, ".ideasmith");
  mkdirSync(folder, { recursive: true });
  const { lock } = (await import("proper-lockfile")).default;
  // A lock outlives a killed watcher for a few seconds, which the retries sit out.
  const options = {
    lockfilePath: join(folder, "watch.lock"),
    stale: 5_000,
    retries: { retries: 14, factor: 1, minTimeout: 500 },
  };
  return lock(folder, options).catch((cause: unknown) => {
    throw hasCode(cause, "ELOCKED")
      ? new SetupError("Another `ideasmith watch` is running in this folder.", { cause })
      : cause;
  });
}

/** A body is a JSON object, or else plain text that says what happened. */
function causeIn(body: string): Cause {
  const parsed = Trigger.safeParse(
    body.trimStart().startsWith("{") ? JSON.parse(body) : { reason: body.trim() || undefined },
  );
  if (!parsed.success) throw new Error(describeIssues(parsed.error));
  const { id = randomUUID(), reason = "a message", product, ...rest } = parsed.data;
  if (product !== undefined && /[\\/]|^\./.test(product))
    throw new Error("product: must be a name in the registry, not a path");
  return { ...rest, product, id: `message/${id}`, reason };
}

async function keepWatch(session: Session, watcher: Watcher, everyMs: number): Promise<never> {
  const { client, terminal, signal } = session;
  const bell = new EventEmitter();
  let rung = false;
  await client.listen(TRIGGER_SUBJECT, (body) => {
    try {
      watcher.fire([causeIn(body)]);
      rung = true;
      bell.emit("ring");
    } catch (error) {
      terminal.say(`A message on ${TRIGGER_SUBJECT} was refused: ${messageOf(error)}`);
    }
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

function onceEnding(outcomes: Outcome[]): Ending {
  const { exit, status } = overall(outcomes);
  const reason = outcomes.map((one) => one.reason).join(" ") || "Nothing is due.";
  return {
    exit,
    json: { runId: null, status, reason, runs: outcomes },
    notice: outcomes.length > 0 ? [] : [paragraph(reason)],
  };
}

export async function watch(context: Context): Promise<Ending> {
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
    const plan = await session.client.plan(submission);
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

    const release = await ownWorkspace(context);
    try {
      const watcher = new Watcher(session, usual, month, await readWatchState(cwd));
      return flags.once ? onceEnding(await watcher.look()) : await keepWatch(session, watcher, minutes * 60_000);
    } finally {
      await release();
    }
  });
}
