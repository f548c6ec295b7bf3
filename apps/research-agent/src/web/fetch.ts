import { lookup as resolve } from "node:dns";
import type { LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { Agent, buildConnector, fetch, type Headers } from "undici";
import { MOST_BYTES, tooLarge } from "../reader.ts";

export interface Fetching {
  signal: AbortSignal;
  /** Private hosts that this address may be on, as `host` or `host:port`. A redirect to another gets no such leave. */
  allowed: readonly string[];
  headers?: Record<string, string>;
  /** Sent as JSON, in a POST. */
  body?: unknown;
}

const KEPT_OF_A_REFUSAL = 500;

export const isPublic = (address: string): boolean => ipaddr.process(address).range() === "unicast";

function refusal(host: string): Error {
  return new Error(
    `${host} is a private address. If it is a feed or a page of yours, list it under research.allowPrivate in the settings.`,
  );
}

/** The addresses that are checked are the ones connected to, so a name cannot answer differently the second time. */
const publicOnly: LookupFunction = (host, options, done) =>
  resolve(host, options, (error, found, family) => {
    const addresses = typeof found === "string" ? [found] : (found ?? []).map(({ address }) => address);
    done(error ?? (addresses.every(isPublic) ? null : refusal(host)), found, family);
  });

const [guarded, unguarded] = [buildConnector({ lookup: publicOnly }), buildConnector({})];

function dispatcherFor({ host, hostname }: URL, allowed: readonly string[]): Agent {
  const trusted = allowed.includes(host) || allowed.includes(hostname) ? host : undefined;
  return new Agent({
    connect(target, done) {
      if (trusted !== undefined && target.host === trusted) return unguarded(target, done);
      const literal = target.hostname.replace(/^\[|\]$/g, "");
      return ipaddr.isValid(literal) && !isPublic(literal)
        ? done(refusal(target.hostname), null)
        : guarded(target, done);
    },
  });
}

/** For a service whose address comes from this process's own environment. */
export const ownHost = (url: string): string[] => [new URL(url).host];

/** Throws with the server's own words for any status but success. */
export async function fetchText(
  address: string,
  { signal, allowed, headers, body }: Fetching,
): Promise<{ text: string; headers: Headers }> {
  const url = new URL(address);
  const dispatcher = dispatcherFor(url, allowed);
  try {
    const posted = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
    const sent = {
      "user-agent": "ideasmith",
      ...(body !== undefined && { "content-type": "application/json" }),
      ...headers,
    };
    const response = await fetch(url, { signal, dispatcher, headers: sent, ...posted });
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > MOST_BYTES) throw tooLarge(`The response of ${url.host}${url.pathname}`);
      chunks.push(chunk);
    }
    const [, charset] = /charset="?([\w-]+)/i.exec(response.headers.get("content-type") ?? "") ?? [];
    const text = new TextDecoder(charset).decode(Buffer.concat(chunks));
    if (!response.ok) throw new Error(`${url.host} answered ${response.status}: ${text.slice(0, KEPT_OF_A_REFUSAL)}`);
    return { text, headers: response.headers };
  } finally {
    void dispatcher.destroy();
  }
}
