import {
  type Handler,
  type Handlers,
  messageOf,
  type Outcome,
  type Role,
  resultKey,
  TASKS,
  type TaskKind,
  type Ticket,
} from "@ideasmith/protocol";
import type { Logger } from "pino";
import type { Journal } from "./journal.ts";
import type { TaskQueue } from "./task-queue.ts";

export interface Agent<R extends Role = Role> {
  role: R;
  handlers: Handlers<R>;
}
export type AnyAgent = { [R in Role]: Agent<R> }[Role];

export interface Workplace {
  journal: Journal;
  queue: TaskQueue;
  /** How many tickets the agent works on at once. */
  slots: number;
  log: Logger;
  /** Abandons the tickets in hand. They stay open in the journal, and are made again. */
  signal: AbortSignal;
}

async function attempt({ role, handlers }: AnyAgent, ticket: Ticket, signal: AbortSignal): Promise<Outcome> {
  try {
    const handler = (handlers as Partial<Record<TaskKind, Handler<TaskKind>>>)[ticket.kind];
    if (!handler) throw new Error(`it has no handler for "${ticket.kind}"`);
    const { input, output } = TASKS[ticket.kind];
    const outcome = await handler(input.parse(ticket.input), ticket.attempt, signal);
    return outcome.status === "ok" ? { ...outcome, output: output.parse(outcome.output) } : outcome;
  } catch (error) {
    return {
      status: "blocked",
      problem: `The ${role} agent could not work on ${ticket.task}: ${messageOf(error)}`,
      hint: "Resume to try again. If this repeats, it is a fault in Ideasmith.",
    };
  }
}

async function work(agent: AnyAgent, ticket: Ticket, { journal, log, signal }: Workplace): Promise<void> {
  const { runId, task, kind, hash } = ticket;
  const done = await Promise.all([journal.has(runId, resultKey(ticket)), journal.has(runId, "finished")]);
  if (done.includes(true)) return;

  const started = performance.now();
  const outcome = await attempt(agent, ticket, signal);
  // A call that we broke off ourselves is no failure of the model's.
  if (signal.aborted && outcome.status !== "ok") return;
  const ms = Math.round(performance.now() - started);
  await journal.record(runId, { type: "result", task, try: ticket.try, kind, hash, outcome, ms });
  log.info({ runId, task, try: ticket.try, status: outcome.status, ms }, "task done");
}

/** Works on the role's tickets until `signal` aborts. Rejects only if the journal or the queue fails. */
export async function runAgent(agent: AnyAgent, workplace: Workplace): Promise<void> {
  const { queue, slots, signal } = workplace;
  const slot = async (): Promise<void> => {
    while (!signal.aborted) {
      const delivery = await queue.take(agent.role, signal);
      if (!delivery) return;
      // In this order a crash repeats one call. Reversed, it would lose the task.
      await work(agent, delivery.ticket, workplace);
      if (!signal.aborted) await delivery.acknowledge();
    }
  };
  await Promise.all(Array.from({ length: slots }, slot));
}
