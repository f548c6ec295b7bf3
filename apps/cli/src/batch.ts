import { type Plan, type RunState, type Submission, spendOf } from "@ideasmith/protocol";
import { type Block, costText, paragraph, summaryOf } from "@ideasmith/reports";
import { counted, inCents, required, rolesOf } from "@ideasmith/rubrics";
import { Slots } from "@ideasmith/workspace";
import { finishedEnding, stoppedEnding } from "./attend.ts";
import { type Item, inTurns, itemsOf, spentOn } from "./batch-items.ts";
import { type CommandResult, EXIT, overall } from "./command-result.ts";
import { agreedTo, estimateEnding, goAhead, planBlocks, withoutGoAhead } from "./go-ahead.ts";
import { pauseEnding } from "./pauses.ts";
import { whileRolesLast } from "./roles.ts";
import type { Session } from "./session.ts";
import { checked, numeric } from "./settings.ts";

function wholePlan(items: Item[]): Plan {
  const plans = items.map(({ plan }) => plan);
  const wasted = spentOn(items.flatMap(({ cancelled }) => cancelled));
  const first = required(plans[0], "a plan");
  const sum = (part: (plan: Plan) => number | null | undefined): number =>
    plans.reduce((total, plan) => total + (part(plan) ?? 0), 0);
  const usd = (part: (plan: Plan) => number | null | undefined): number => inCents(sum(part));
  return {
    ...first,
    cap: {
      maxCalls: sum(({ cap }) => cap.maxCalls) + wasted.calls,
      maxUsd: first.cap.maxUsd === null ? null : inCents(sum(({ cap }) => cap.maxUsd) + wasted.usd),
    },
    estimate: {
      ...first.estimate,
      calls: sum(({ estimate }) => estimate.calls),
      usd: first.estimate.usd && {
        low: usd(({ estimate }) => estimate.usd?.low),
        high: usd(({ estimate }) => estimate.usd?.high),
      },
    },
  };
}

/** Starts the item's run or takes it up, and says how many of its pauses are answered. A question stays open. */
async function setGoing({ client }: Session, { id, submission, plan, stored, isLeft }: Item): Promise<number> {
  if (!stored) return client.submit({ ...submission, id, ...agreedTo(plan) }).then(() => 0);
  if (isLeft) return 0;
  const { waiting, pauses } = stored;
  const terms = { id, ...agreedTo(plan) };
  await client.decide(waiting ? { kind: "decide", waiting: waiting.n, ...terms } : { kind: "resume", ...terms });
  return pauses;
}

async function endingOf(session: Session, state: RunState): Promise<CommandResult> {
  if (state.finished) return finishedEnding(session, state, state.finished);
  return pauseEnding(session, state, required(state.waiting, "the reason for the pause"));
}

function batchEnding(outcomes: { state: RunState; ending: CommandResult }[], cancelled: RunState[]): CommandResult {
  const { exit, status, done } = overall(outcomes.map(({ ending }) => ending));
  const spends = [...outcomes.map(({ state }) => state), ...cancelled].map(spendOf);
  const calls = spends.reduce((sum, spend) => sum + spend.calls, 0);
  const usd = spends.some((spend) => spend.usd === null)
    ? null
    : spends.reduce((sum, spend) => sum + (spend.usd ?? 0), 0);
  const spend = { calls, usd, reservedUsd: spends.reduce((sum, { reservedUsd = 0 }) => sum + reservedUsd, 0) };
  const completed = `${done} of ${outcomes.length} completed`;
  const rows = outcomes.map(({ state, ending }) => {
    const { runId, status, name } = summaryOf(state, false);
    return [
      runId,
      status,
      name,
      ending.transcript ??
        state.waiting?.message ??
        (state.finished?.status === "completed" ? "Not written. The same command again writes it." : ""),
    ];
  });
  const unfinished =
    "`ideasmith show ID` says what a waiting run needs. The same command again takes up all that need no answer.";
  return {
    exit,
    json: {
      runId: null,
      status,
      reason: completed,
      runs: outcomes.map(({ ending }) => ending.json),
      spend,
    },
    result: [
      { kind: "table", head: ["Run", "Status", "Idea", "Transcript"], rows },
      paragraph(`${completed}. ${counted(calls, "call")}, ${costText(spend)}.`),
    ],
    notice: exit === EXIT.done ? [] : [paragraph(unfinished)],
  };
}

type Conclude = (endings: CommandResult[]) => Promise<CommandResult>;

async function runAll(session: Session, items: Item[], atOnce: number, conclude?: Conclude): Promise<CommandResult> {
  const { client, flags, terminal } = session;
  if (flags.detach) {
    await inTurns(items, atOnce, (item) => setGoing(session, item));
    const runs = items.map(({ id }) => ({ runId: id, status: "running" }));
    const json = { runId: null, status: "running", reason: "detached", runs };
    return { exit: EXIT.done, json, result: items.map(({ id }) => `${id}\n`).join("") };
  }

  let done = 0;
  const runItem = async (item: Item, signal: AbortSignal): Promise<{ state: RunState; ending: CommandResult }> => {
    signal.throwIfAborted();
    const state = await client.follow(item.id, { answered: await setGoing(session, item), signal });
    const { status, name } = summaryOf(state, false);
    terminal.say(`${++done} of ${items.length}, ${status}: ${name}`);
    return { state, ending: await endingOf(session, state) };
  };
  const roles = rolesOf(required(items[0], "an idea").plan.request);
  const outcomes = await whileRolesLast(session, roles, (signal) =>
    inTurns(items, atOnce, (item) => runItem(item, signal)),
  );
  return conclude
    ? conclude(outcomes.map(({ ending }) => ending))
    : batchEnding(
        outcomes,
        items.flatMap(({ cancelled }) => cancelled),
      );
}

/** Makes each submission a run of its own, under one go-ahead. `conclude` sums them up in another way than by a list of runs. */
export async function runBatch(
  session: Session,
  submissions: Submission[],
  preface: Block[],
  conclude?: Conclude,
): Promise<CommandResult> {
  const atOnce = checked("--parallel", numeric(Slots), session.flags.parallel) ?? 8;
  const items = await itemsOf(session, await session.gate.screen(submissions), atOnce);
  const plan = wholePlan(items);
  const stored = items.filter((item) => item.stored).length;
  const takenUp = paragraph(
    `${stored} of these were begun before. They are taken up where they stand, and what they spent counts.`,
  );
  const screen = [
    ...preface,
    ...(await planBlocks(session, plan, { ideas: items.length })),
    ...(stored > 0 ? [takenUp] : []),
  ];
  if (session.flags.estimate) return estimateEnding(session, plan, screen);
  if (!(await goAhead(session, plan, screen))) return withoutGoAhead(null);

  return runAll(session, items, atOnce, conclude).catch((error: unknown) => ({
    ...stoppedEnding(session, error, null),
    next: "(the same command again)",
  }));
}
