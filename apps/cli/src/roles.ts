import { setMaxListeners } from "node:events";
import { setTimeout } from "node:timers/promises";
import { ORCHESTRATOR, type RunState, SetupError, type SwarmRole } from "@ideasmith/protocol";
import type { Session } from "./session.ts";

const LOOK_EVERY_MS = 3_000;
/** Long enough for a process to be restarted. */
const LOOKS_BEFORE_GIVING_UP = 10;

export function missingRolesError(roles: string[]): SetupError {
  return new SetupError(`No ${roles.join(" and no ")} is running in the swarm.`, {
    hint: `Start it with: ${roles.map((role) => `ideasmith agent ${role}`).join(", and ")}`,
  });
}

/** A run that is left to the swarm can wait there for a role. One that a person waits for should not. */
export async function requireRoles({ client, flags, terminal }: Session, needed: SwarmRole[]): Promise<void> {
  const missing = await client.missingRoles(needed);
  if (missing.length === 0) return;
  if (!flags.detach) throw missingRolesError(missing);
  terminal.say(`${missingRolesError(missing).message} The run will wait for it.`);
}

/** Does `work` with a signal that aborts on Ctrl-C, and once a role has stayed away. */
export async function whileRolesLast<Result>(
  session: Session,
  needed: SwarmRole[],
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const { client, terminal } = session;
  const ending = new AbortController();
  const { signal } = ending;
  setMaxListeners(0, signal);
  const interrupt = (): void => ending.abort();
  if (session.signal.aborted) interrupt();
  session.signal.addEventListener("abort", interrupt);

  const keepWatch = async (): Promise<never> => {
    for (let looks = 0; ; ) {
      await setTimeout(LOOK_EVERY_MS, undefined, { signal });
      const missing = await client.missingRoles(needed).catch(() => []);
      looks = missing.length > 0 ? looks + 1 : 0;
      if (looks === 1) terminal.say(missingRolesError(missing).message);
      if (looks === LOOKS_BEFORE_GIVING_UP) throw missingRolesError(missing);
    }
  };
  keepWatch().catch((error: unknown) => ending.abort(error));
  try {
    return await work(signal);
  } finally {
    session.signal.removeEventListener("abort", interrupt);
    ending.abort();
  }
}

/** For a run that will come to rest with no agent's help. */
export function followToRest(session: Session, id: string, answered: number): Promise<RunState> {
  return whileRolesLast(session, [ORCHESTRATOR], (signal) => session.client.follow(id, { answered, signal }));
}
