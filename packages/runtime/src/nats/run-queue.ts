import { randomBytes } from "node:crypto";
import { Id, messageOf, ORCHESTRATOR, type RunState, taskSubject, toProblem } from "@ideasmith/protocol";
import type { Journal } from "../journal.ts";
import { LiveRun } from "../live-run.ts";
import type { Orchestrator } from "../runtime.ts";
import type { Broker } from "./broker.ts";
import type { Lease } from "./lease.ts";
import { publishOnce } from "./publish-once.ts";

/** A run that this many drivers in a row have died on, with nothing recorded, is taken to be what kills them. */
const MOST_IDLE_CLAIMS = 8;

/**
 * A run is itself a long task: one message for each stretch between two pauses, named by the pauses before it.
 * So a run never has two live messages, and anyone may remove the message once its stretch is over.
 */
export async function queueRun(broker: Broker, runId: string, pauses: number): Promise<void> {
  await publishOnce(broker, taskSubject(ORCHESTRATOR, runId, String(pauses)), "");
}

export interface RunHost {
  journal: Journal;
  orchestrator: Orchestrator;
  signal: AbortSignal;
}

async function driveStretch(run: LiveRun, { orchestrator, signal }: RunHost): Promise<void> {
  const holder = randomBytes(8).toString("hex");
  if (!(await run.claim(holder))) return;
  try {
    const died = run.state.idleClaims - 1;
    if (died >= MOST_IDLE_CLAIMS) throw new Error(`${died} orchestrators in a row stopped while driving it`);
    await orchestrator.drive(run, holder);
  } catch (error) {
    if (signal.aborted) throw error;
    const hint = toProblem(error).hint ?? "Look at the orchestrator's log, then resume.";
    const message = `The run could not be driven: ${messageOf(error)}`;
    await run.record({ type: "waiting", n: run.state.pauses + 1, reason: "failed", message, hint });
  }
}

/** Drives the run that a message stands for. Heartbeats are no lock: the claim in the journal says who drives. */
export async function driveQueuedRun(lease: Lease, host: RunHost): Promise<RunState | undefined> {
  const [, , , runId, stretch] = lease.message.subject.split(".");
  const id = Id.safeParse(runId).data;
  if (id === undefined) return void lease.finish();

  const isOver = ({ requested, finished, pauses }: RunState): boolean =>
    !requested || finished !== undefined || !(pauses <= Number(stretch));
  const run = await LiveRun.open(host.journal, id, host.signal);
  try {
    if (!isOver(run.state)) await driveStretch(run, host);
    // A driver that was replaced must not acknowledge, as that would remove the message that its successor holds.
    if (isOver(run.state)) lease.finish();
    else lease.drop();
    return run.state;
  } finally {
    run.close();
  }
}
