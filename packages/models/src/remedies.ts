import type { Blocked, Fault, Provider, Rejected } from "./backends/backend.ts";
import { isTooLarge } from "./dialect.ts";

/** A fault that is likely to pass. */
export interface Busy {
  status: "busy";
  cause: "rate-limit" | "overloaded" | "unreachable";
  problem: string;
  retryAfterMs: number | undefined;
}

const SPEND_LIMIT = /(enforced|contract)_spend_limit_reached|insufficient_quota/;
const DAILY_QUOTA = /per.?day|daily|\b[RT]PD\b/i;

/** A limit that the account's owner set comes as a plain 400, which only its words tell apart. */
const isSpendLimit = ({ code, words, body }: Rejected): boolean =>
  SPEND_LIMIT.test(body) || (code === 400 && /(usage|spend) limit/i.test(words));

function retryAfterMs({ headers, words }: Rejected, now: number): number | undefined {
  const value = headers?.get("retry-after");
  const [, hours = 0, minutes = 0, seconds = 0] =
    /again in (?:(\d+)h)?(?:(\d+)m(?!s))?(?:([\d.]+)s)?/.exec(words) ?? [];
  const inWords = 1000 * (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds));
  const ms = value ? (Number.isNaN(Number(value)) ? Date.parse(value) - now : Number(value) * 1000) : inWords;
  return ms > 0 && ms < 1e12 ? ms : undefined;
}

/** The next whole minute, so that it is never too early. */
export const resumeAfter = (moment: number): string =>
  `Resume after ${new Date(moment + 59_999).toISOString().slice(0, 16).replace("T", " ")} UTC, or with another model.`;

export const MORE_CONTEXT =
  "Give the server a context of 16,384 tokens or more (OLLAMA_CONTEXT_LENGTH or num_ctx in Ollama, --ctx-size in llama-server, Context Length in LM Studio, --max-model-len in vLLM), or use another model.";

/** What to do about a fault: wait, or ask a person. */
export function remedyFor(fault: Fault, { name, keyVariable }: Provider, model: string, now: number): Busy | Blocked {
  if (fault.status !== "rejected") {
    const problem = `${name} could not be reached: ${fault.words}`;
    return { status: "busy", cause: "unreachable", problem, retryAfterMs: undefined };
  }
  const { code, words, body } = fault;
  const waitMs = retryAfterMs(fault, now);
  const told = (what: string): string => `${name} ${what} (${code}): ${words}`;
  const blocked = (what: string, hint: string): Blocked => ({ status: "blocked", problem: told(what), hint });
  const busy = (cause: Busy["cause"], what: string): Busy => ({
    status: "busy",
    cause,
    problem: told(what),
    retryAfterMs: waitMs,
  });

  if (isSpendLimit(fault)) {
    return blocked("says that the account's spend limit is reached", "Raise that limit, or wait until it resets.");
  }
  if (code === 429 && DAILY_QUOTA.test(body)) {
    const unknown = "Resume once it is renewed, which is within 24 hours, or with another model.";
    return blocked("says that the day's quota is used up", waitMs ? resumeAfter(now + waitMs) : unknown);
  }
  if (code === 429) return busy("rate-limit", "is limiting the rate of calls");
  if (code >= 500 || code === 408) return busy("overloaded", "is not available");
  if (code === 401) return blocked("did not accept the key", `Set ${keyVariable} to a valid key.`);
  if (code === 402) return blocked("wants payment", "Add credit, or mend the account's billing details.");
  if (code === 403) return blocked("denied access", `Use a key that may call ${model}, or another model.`);
  if (code === 404) {
    return blocked(`does not know the model ${model}`, "It may be retired or misspelt. Name another.");
  }
  if (isTooLarge(fault)) return blocked("has no room for the prompt and a reply", MORE_CONTEXT);
  return blocked("refused the request", "Change the server's setting that it names, or use another model.");
}
