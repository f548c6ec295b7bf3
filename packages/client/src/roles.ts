import { setMaxListeners } from "node:events";
import { setTimeout } from "node:timers/promises";
import { SetupError, type SwarmRole } from "@ideasmith/protocol";
import type { ClientContext } from "./context.ts";

const LOOK_EVERY_MS = 3_000;

/** Long enough for a process to be restarted. */
const LOOKS_BEFORE_GIVING_UP = 10;

export const missingRolesError = (roles: string[], more = ""): SetupError =>
  new SetupError(`No ${roles.join(" and no ")} is running in the swarm.${more}`, { code: "roles-missing", roles });

/** Does `work` with a signal that aborts with the client's, and once a role has stayed away. */
export async function whileRolesLast<Result>(
  context: ClientContext,
  needed: SwarmRole[],
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const { runs } = await context.session();
  const ending = new AbortController();
  const { signal } = ending;
  setMaxListeners(0, signal);
  context.signal.throwIfAborted();
  context.signal.addEventListener("abort", () => ending.abort(context.signal.reason), { signal });
  const keepWatch = async (): Promise<never> => {
    for (let looks = 0; ; ) {
      await setTimeout(LOOK_EVERY_MS, undefined, { signal });
      const missing = await runs.missingRoles(needed).catch(() => []);
      looks = missing.length > 0 ? looks + 1 : 0;
      if (looks === 1) context.say(missingRolesError(missing).message);
      if (looks === LOOKS_BEFORE_GIVING_UP) throw missingRolesError(missing);
    }
  };
  keepWatch().catch((error: unknown) => ending.abort(error));
  return work(signal).finally(() => ending.abort());
}
