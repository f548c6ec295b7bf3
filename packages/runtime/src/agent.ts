import { FORMATS, messageOf, type Outcome, type Role } from "@ideasmith/protocol";
import { type Handler, type Handlers, TASKS, type TaskKind } from "@ideasmith/rubrics";
import type { Logger } from "pino";
import type { Journal } from "./journal.ts";
import { isSettled, meterFor, TryClosed } from "./meter.ts";
import type { Delivery, TaskQueue } from "./task-queue.ts";

export interface Agent<R extends Role = Role> {
  role: R;
  handlers: Handlers<R>;
  /** What a command may want to know of it before a run, such as its sources. */
  about?: unknown;
}
export type AnyAgent = { [R in Role]: Agent<R> }[Role];

export interface AgentOptions {
  journal: Journal;
  queue: TaskQueue;
  /** How many tasks the agent works on at once. */
  slots: number;
  log: Logger;
  /** Abandons the tasks in hand. They stay open in the journal, where a request that had left counts as a call. */
  signal: AbortSignal;
  /** Stops the taking of tasks, and lets those in hand finish. */
  draining?: AbortSignal;
  onDone?(outcome: Outcome, ms: number): void;
}

/** A task that this many agents have died holding is taken to be what kills them. */
const MOST_ABANDONED = 5;

async function attempt(
  { role, handlers }: AnyAgent,
  delivery: Delivery,
  { journal, signal }: AgentOptions,
): Promise<Outcome> {
  try {
    if (delivery.abandoned >= MOST_ABANDONED)
      throw new Error(`${delivery.abandoned} agents stopped while working on it`);
    const queued = delivery.read();
    // An older release shaped its inputs otherwise. Once its try is closed, the driver queues the task anew.
    if (queued.withdrawn || queued.format < FORMATS.queuedTask)
      return { status: "lost", problem: "The run was interrupted before the reply came." };
    const kind = queued.kind as TaskKind;
    const handler = (handlers as Partial<Record<TaskKind, Handler<TaskKind>>>)[kind];
    if (!handler) throw new Error(`it has no handler for "${queued.kind}"`);
    const { input, output } = TASKS[kind];
    const meter = meterFor(journal, delivery.address);
    const outcome = await handler(input.parse(queued.input), queued.attempt, signal, meter);
    return outcome.status === "ok" ? { ...outcome, output: output.parse(outcome.output) } : outcome;
  } catch (error) {
    if (error instanceof TryClosed) return { status: "lost", problem: error.message };
    return {
      status: "blocked",
      problem: `The ${role} agent could not work on ${delivery.address.task}: ${messageOf(error)}`,
      hint: "Resume to try again. If this repeats, check that every process is of one version and has memory enough.",
    };
  }
}

/** Says whether the try is settled, so that its task can go. */
async function work(agent: AnyAgent, delivery: Delivery, options: AgentOptions): Promise<boolean> {
  const { journal, log, signal, onDone } = options;
  const { runId, ...place } = delivery.address;
  if (await isSettled(journal, delivery.address)) return true;

  const started = performance.now();
  const outcome = await attempt(agent, delivery, options);
  // A call that we broke off ourselves is no failure of the model's.
  if (signal.aborted && outcome.status !== "ok") return false;
  const ms = Math.round(performance.now() - started);
  await journal.record(runId, { type: "result", ...place, outcome, ms });
  const problem = outcome.status === "ok" ? undefined : outcome.problem;
  log[problem ? "warn" : "info"](
    { runId, task: place.task, try: place.try, status: outcome.status, problem, ms },
    "task done",
  );
  onDone?.(outcome, ms);
  return true;
}

/** Works on the role's tasks until it is told to stop. Rejects only if the journal or the queue fails. */
export async function runAgent(agent: AnyAgent, options: AgentOptions): Promise<void> {
  const { queue, slots, signal, draining = signal } = options;
  const slot = async (): Promise<void> => {
    while (!draining.aborted) {
      const delivery = await queue.take(agent.role, draining);
      if (!delivery) return;
      // In this order a crash repeats one call. Reversed, it would lose the task.
      if (await work(agent, delivery, options)) await delivery.acknowledge();
      else delivery.release();
    }
  };
  await Promise.all(Array.from({ length: slots }, slot));
}
