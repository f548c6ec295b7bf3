import { randomBytes } from "node:crypto";
import { keyOf, type Meter, resultKey, type TryAddress } from "@ideasmith/protocol";
import type { Journal } from "./journal.ts";

/** The try may send nothing more. */
export class TryClosed extends Error {}

/** Whether the try has its result, or its run has ended. */
export async function isSettled(journal: Journal, { runId, ...place }: TryAddress): Promise<boolean> {
  return (await Promise.all([journal.has(runId, resultKey(place)), journal.has(runId, "finished")])).includes(true);
}

/** However many agents hold one task, a request leaves only if every earlier one of its try is on record as unbilled. */
export function meterFor(journal: Journal, address: TryAddress): Meter {
  const { runId, ...place } = address;
  const by = randomBytes(8).toString("hex");
  let n = 0;
  const unbilled = async (): Promise<void> => void (await journal.record(runId, { type: "unbilled", ...place, n }));

  return {
    unbilled,
    async beforeRequest() {
      for (n += 1; !(await journal.record(runId, { type: "sent", ...place, n, by })); n += 1) {
        if (!(await journal.has(runId, keyOf({ type: "unbilled", ...place, n })))) {
          throw new TryClosed("The agent that sent it stopped before the reply came.");
        }
      }
      // Looking only now, a cancellation either sees this request or is seen by it.
      if (!(await isSettled(journal, address))) return;
      await unbilled();
      throw new TryClosed("The run ended before it was sent.");
    },
  };
}
