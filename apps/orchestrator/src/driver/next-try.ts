import type { Attempt, Pause, Try } from "@ideasmith/protocol";

/** Failed tries at one task before the run pauses. Each resumption grants as many again. */
const TRIES = 3;

export type NextTry = { pause: Pause } | Pick<Attempt, "repair" | "holdToLimit">;

/** What follows from a task's failed tries: another, told what was wrong, or a pause. */
export function nextTry(task: string, failed: readonly Try[], grant: number): NextTry {
  const granted = failed.filter((made) => made.grant === grant);
  const last = granted.at(-1)?.outcome;
  if (last?.status === "blocked") return { pause: { reason: "blocked", message: last.problem, hint: last.hint } };
  if (last && last.status !== "ok" && granted.length >= TRIES) {
    const hint =
      last.status === "invalid"
        ? "Resume for three more tries, perhaps with a stronger --model."
        : "Check the connection to the model, then resume.";
    const message = `No usable reply for ${task} in ${TRIES} tries. The last problem: ${last.problem}`;
    return { pause: { reason: "failed", message, hint } };
  }

  const invalid = failed.flatMap(({ outcome }) => (outcome?.status === "invalid" ? [outcome] : []));
  const latest = invalid.at(-1);
  return {
    repair: latest ? { problem: latest.problem, reply: latest.reply } : null,
    // A long text is sent back once, and never when that would use up the last try.
    holdToLimit: !invalid.some(({ overLimit }) => overLimit) && granted.length < TRIES - 1,
  };
}
