import { isUtf8 } from "node:buffer";
import { InputError, isAtRest, isJobInput, isStop, type Published, readPublished } from "@ideasmith/protocol";
import type { JsMsg } from "@nats-io/jetstream";
import { isTaken, type Journal, readRun } from "../journal.ts";
import type { Orchestrator } from "../runtime.ts";
import type { Broker } from "./broker.ts";
import { queueRun } from "./run-queue.ts";

export interface Receiver {
  broker: Broker;
  journal: Journal;
  orchestrator: Orchestrator;
}

/** The same on every delivery of one message, so that a redelivery cannot start a second run. */
export const idFor = ({ time, seq }: JsMsg): string => `${time.getTime().toString(36)}-${seq}`;

function read({ data }: JsMsg): Published {
  if (!isUtf8(data)) return { problem: "The message is not UTF-8 text.", id: undefined };
  return readPublished(new TextDecoder().decode(data));
}

async function refuse({ broker, journal }: Receiver, problem: string, id: string | undefined): Promise<string> {
  broker.log.warn({ runId: id, problem }, "refused a message");
  if (id !== undefined && !(await isTaken(journal, id))) {
    await journal.record(id, { type: "finished", status: "rejected", reason: problem });
  }
  return problem;
}

/**
 * Records what a published message asks for, and queues its run for a driver. Gives the reason if it was refused.
 * Runs have a queue of their own, so a cancellation never waits behind them.
 */
export async function takeMessage(receiver: Receiver, delivered: JsMsg): Promise<string | undefined> {
  const published = read(delivered);
  if ("problem" in published) return refuse(receiver, published.problem, published.id);

  const message = { ...published.message, id: published.message.id ?? idFor(delivered) };
  try {
    await receiver.orchestrator.receive(message);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const problem = [error.message, error.problem.hint].join(" ").trim();
    return refuse(receiver, problem, isJobInput(message) ? message.id : undefined);
  }

  // A request opens the stretch before any pause. If it is a repeat, its driver finds that stretch over.
  if (isJobInput(message)) await queueRun(receiver.broker, message.id, 0);
  else if (!isStop(message)) {
    const state = await readRun(receiver.journal, message.id);
    if (!isAtRest(state)) await queueRun(receiver.broker, message.id, state.pauses);
  }
  return undefined;
}
