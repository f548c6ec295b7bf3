import { messageOf, type Usage } from "@ideasmith/protocol";
import type { Blocked, Busy, Fault } from "./backend.ts";

/** An answer with an error status, whichever SDK reported it. */
export interface Rejection {
  status: number;
  words: string;
  code: string | null | undefined;
  headers: Headers | undefined;
}

export interface Provider {
  name: string;
  keyVariable: string;
}

const SPEND_LIMIT_CODES = ["enforced_spend_limit_reached", "contract_spend_limit_reached", "insufficient_quota"];

/** A limit that the account's owner set comes as a plain 400, which only its words tell apart. */
const isSpendLimit = ({ status, code, words }: Rejection): boolean =>
  SPEND_LIMIT_CODES.includes(code ?? "") || (status === 400 && /(usage|spend) limit/i.test(words));

function retryAfterMs(headers: Headers | undefined): number | undefined {
  const value = headers?.get("retry-after");
  if (!value) return undefined;
  const ms = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return ms > 0 ? ms : undefined;
}

export function faultOfRejection(rejection: Rejection, { name, keyVariable }: Provider, model: string): Fault {
  const { status, words, headers } = rejection;
  const told = (what: string): string => `${name} ${what} (${status}): ${words}`;
  const blocked = (what: string, hint: string): Blocked => ({ status: "blocked", problem: told(what), hint });
  const busy = (cause: Busy["cause"], what: string): Busy => ({
    status: "busy",
    cause,
    problem: told(what),
    retryAfterMs: retryAfterMs(headers),
  });

  if (isSpendLimit(rejection)) {
    return blocked("says that the account's spend limit is reached", "Raise that limit, or wait until it resets.");
  }
  if (status === 429) return busy("rate-limit", "is limiting the rate of calls");
  if (status >= 500 || status === 408) return busy("overloaded", "is not available");
  if (status === 401) return blocked("did not accept the key", `Set ${keyVariable} to a valid key.`);
  if (status === 402) return blocked("wants payment", "Add credit, or mend the account's billing details.");
  if (status === 403) return blocked("denied access", `Use a key that may call ${model}, or another --model.`);
  if (status === 404) {
    return blocked(`does not know the model ${model}`, "It may be retired or misspelt. Name another with --model.");
  }
  return blocked("refused the request", "Mend what it names, or try another --model.");
}

function rootOf(error: unknown): unknown {
  return error instanceof Error && error.cause ? rootOf(error.cause) : error;
}

/** These end a connection that the request had already gone out on. */
const AFTER_SENDING = ["UND_ERR_SOCKET", "UND_ERR_HEADERS_TIMEOUT", "UND_ERR_BODY_TIMEOUT", "ECONNRESET", "EPIPE"];

export function brokenBy(error: unknown, provider: Provider, model: string, usage: Usage): Fault {
  return {
    status: "broken",
    problem: `${provider.name} broke off its reply: ${messageOf(rootOf(error))}`,
    model,
    usage,
  };
}

/** Only a request that never left is certainly free, and so may be made again without counting against the cap. */
export function faultOfSilence(error: unknown, provider: Provider, model: string, usage: Usage): Fault {
  const root = rootOf(error);
  const code = root instanceof Error && "code" in root ? String(root.code) : "";
  if (AFTER_SENDING.includes(code)) return brokenBy(error, provider, model, usage);
  const problem = `${provider.name} could not be reached: ${messageOf(root) || code}`;
  return { status: "busy", cause: "unreachable", problem, retryAfterMs: undefined };
}
