import { messageOf } from "@ideasmith/protocol";
import { isObject } from "@ideasmith/rubrics";
import type { Broken, Fault, Rejected, Unreachable } from "./backend.ts";

/** Servers put their message under `error`, `message` or `detail`, flat, nested or in a list. */
function wordsIn(value: unknown): string {
  if (Array.isArray(value)) return value.map(wordsIn).filter(Boolean).join(" ");
  if (!isObject(value)) return typeof value === "string" ? value : "";
  const said = wordsIn([value.message ?? value.msg, value.detail, value.error]);
  const field = Array.isArray(value.loc) ? value.loc.join(".") : value.param;
  // A gateway passes on the words of the provider behind it.
  const behind = isObject(value.metadata) ? wordsIn(value.metadata.raw) : "";
  return [typeof field === "string" && !said.includes(field) && `${field}:`, said, behind].filter(Boolean).join(" ");
}

/** `error` is the body of the answer: its JSON, or else its text. */
export function rejection(code: number, error: unknown, headers: Headers | undefined): Rejected {
  const body = typeof error === "string" ? error : JSON.stringify(error);
  return {
    status: "rejected",
    code,
    words: wordsIn(error).trim() || body.trim() || "It gave no reason.",
    body,
    headers,
  };
}

const STANDS_FOR: [RegExp, number][] = [
  [/rate.?limit|too many requests|resource_exhausted|quota/i, 429],
  [/overloaded/i, 529],
  [/authentication_error/, 401],
  [/billing_error/, 402],
  [/permission_error/, 403],
  [/not_found_error/, 404],
  [/invalid_request_error|request_too_large/, 400],
];

/** An error that came with status 200. Before any output, it is the status that it stands for. */
export function errorInReply(error: unknown, hasOutput: boolean): Fault {
  const { words, body } = rejection(200, error, undefined);
  if (hasOutput) return { status: "broken", words, byServer: true };
  const [, stated] = /"(?:code|status|status_code)":"?([45]\d\d)\b/.exec(body) ?? [];
  const code = stated ? Number(stated) : (STANDS_FOR.find(([pattern]) => pattern.test(body))?.[1] ?? 500);
  return rejection(code, error, undefined);
}

function rootOf(error: unknown): unknown {
  if (error instanceof AggregateError) return rootOf(error.errors[0]);
  return error instanceof Error && error.cause ? rootOf(error.cause) : error;
}

export const brokenBy = (error: unknown): Broken => ({
  status: "broken",
  words: messageOf(rootOf(error)),
  byServer: false,
});

/** A name that does not resolve, a connection or a proxy's tunnel that is not made, and a certificate that is not trusted. */
const BEFORE_SENDING =
  /^(getaddrinfo|connect) |CONNECT_TIMEOUT|CERT|ERR_(SSL_WRONG|TLS_|INVALID_)|UNABLE_TO_VERIFY|bad port|Proxy (response|Auth)|before secure TLS/;

/** For a request that got no answer. Only one that certainly never left is free. */
export function silence(error: unknown): Unreachable | Broken {
  const root = rootOf(error);
  const words = messageOf(root);
  const code = root instanceof Error && "code" in root ? String(root.code) : "";
  return BEFORE_SENDING.test(`${words} ${code}`) ? { status: "unreachable", words } : brokenBy(error);
}
