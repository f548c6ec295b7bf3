import { type Attempt, Effort, isCall, type ModelChoice, type Pause, type Try } from "@ideasmith/protocol";
import { maxTokensAt } from "@ideasmith/rubrics";

/** Failed tries at one task before the run pauses. Each resumption grants as many again. */
const TRIES = 3;
/** A task that this many agents have died on is taken to be what kills them. */
const MOST_LOST = 5;

/** Why a task gets no further try until a person acts, if it does not. */
export function pauseAfter(task: string, failed: readonly Try[], grant: number): Pause | undefined {
  const granted = failed.filter((made) => made.grant === grant);
  const last = granted.at(-1)?.outcome;
  if (!last || last.status === "ok") return undefined;
  if (last.status === "blocked") return { reason: "blocked", message: last.problem, hint: last.hint };
  if (granted.filter((made) => made.outcome?.status === "lost" && isCall(made)).length >= MOST_LOST) {
    const hint = "Resume to try again. If this repeats, check that every agent has memory enough.";
    return { reason: "blocked", message: `${MOST_LOST} agents stopped while working on ${task}.`, hint };
  }
  if (faultsIn(granted) < TRIES) return undefined;
  const hint =
    last.status === "invalid"
      ? "Resume for three more tries, perhaps with a stronger model."
      : "Check the connection to the model, then resume.";
  const message = `No usable reply for ${task} in ${TRIES} tries. The last problem: ${last.problem}`;
  return { reason: "failed", message, hint };
}

/** A try that was lost is no fault of the model's. */
const faultsIn = (tries: readonly Try[]): number => tries.filter(({ outcome }) => outcome?.status !== "lost").length;

/** A reply that was cut off would be cut again, so each doubles the room. Once that is at its most, the effort goes down. */
function withRoom({ model, effort }: ModelChoice, cutOffs: number): Pick<Attempt, "choice" | "maxTokens"> {
  let [maxTokens, level] = [maxTokensAt(effort), Effort.options.indexOf(effort)];
  for (let cut = 0; cut < cutOffs; cut++) {
    if (maxTokens < maxTokensAt("max")) maxTokens = Math.min(2 * maxTokens, maxTokensAt("max"));
    else level -= 1;
  }
  return { choice: { model, effort: Effort.options[level] ?? "low" }, maxTokens };
}

/** The try that follows a task's failed ones. It is told what was wrong. */
export function nextAttempt(choice: ModelChoice, failed: readonly Try[], grant: number): Attempt {
  const invalid = failed.flatMap(({ outcome }) => (outcome?.status === "invalid" ? [outcome] : []));
  const latest = invalid.at(-1);
  return {
    ...withRoom(choice, invalid.filter(({ cutOff }) => cutOff).length),
    repair: latest ? { problem: latest.problem, reply: latest.reply, cutPrompt: latest.cutPrompt } : null,
    // A long text is sent back once, and never when that would use up the last try.
    holdToLimit:
      !invalid.some(({ overLimit }) => overLimit) &&
      faultsIn(failed.filter((made) => made.grant === grant)) < TRIES - 1,
  };
}
