import { promises, lookup as resolve } from "node:dns";
import type { LookupFunction } from "node:net";
import { decodeBuffer } from "encoding-sniffer";
import ipaddr from "ipaddr.js";
import { buildConnector, type Dispatcher, EnvHttpProxyAgent, fetch, type Headers, type Response } from "undici";
import { MOST_BYTES, RateLimited, tooLarge } from "../reader.ts";
import { withKey } from "./private-urls.ts";

export interface Fetching {
  signal: AbortSignal;
  /** Private hosts that this address may be on, as `host` or `host:port`. A redirect to another gets no such leave. */
  allowed: readonly string[];
  /** Addresses with their keys. */
  privateUrls?: readonly string[];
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

const PRIVATE_NAME = /^[^.]*\.?$|\.(internal|local|localhost|lan|corp|home\.arpa)\.?$/;

/** A proxy resolves names by itself, so this is all that can be known of an address that goes through one. */
async function refusePrivate(hostname: string): Promise<void> {
  const literal = hostname.replace(/^\[|\]$/g, "");
  if (ipaddr.isValid(literal) ? !isPublic(literal) : PRIVATE_NAME.test(hostname)) throw refusal(hostname);
  if (!hasProxy()) return;
  const found = await promises.lookup(literal, { all: true }).catch(() => []);
  if (!found.every(({ address }) => isPublic(address))) throw refusal(hostname);
}

const hasProxy = (): boolean => Boolean(process.env.HTTPS_PROXY || process.env.HTTP_PROXY);

/** It checks every address that is asked for, those of redirects too. */
function dispatcherFor({ host, hostname }: URL, allowed: readonly string[]): Dispatcher {
  const trusted = allowed.includes(host) || allowed.includes(hostname) ? host : undefined;
  const agent = new EnvHttpProxyAgent({
    connect: (target, done) => (target.host === trusted ? unguarded : guarded)(target, done),
  });
  return agent.compose((dispatch) => (options, handler) => {
    const target = new URL(String(options.origin));
    if (target.host === trusted) return dispatch(options, handler);
    refusePrivate(target.hostname)
      .then(() => dispatch(options, handler))
      .catch((error: Error) => handler.onResponseError?.(null as never, error));
    return true;
  });
}

/** As GitHub and most others ask for a pause. */
function pauseAskedIn(headers: Headers): number | undefined {
  const after = headers.get("retry-after");
  const reset =
    headers.get("x-ratelimit-remaining") === "0" ? Number(headers.get("x-ratelimit-reset")) * 1000 : Number.NaN;
  const ms = after ? (/^\d+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now()) : reset - Date.now();
  return Math.abs(ms) < 1e12 ? Math.max(0, ms) : undefined;
}

function failureOf({ host }: URL, { status, headers }: Response, text: string): Error {
  const message = `${host} answered ${status}: ${text.slice(0, KEPT_OF_A_REFUSAL)}`;
  const waitMs = [403, 429, 503].includes(status) ? pauseAskedIn(headers) : undefined;
  if (waitMs === undefined) return new Error(message);
  return new RateLimited(
    `${message} It asks for a pause until ${new Date(Date.now() + waitMs).toISOString().slice(0, 16)} UTC.`,
    waitMs,
  );
}

/** For a service whose address comes from this process's own environment. */
export const ownHost = (url: string): string[] => [new URL(url).host];

/** Throws with the server's own words for any status but success. */
export async function fetchText(
  address: string,
  { signal, allowed, privateUrls, headers, body }: Fetching,
): Promise<{ text: string; headers: Headers }> {
  const { url, withoutKey } = withKey(address, privateUrls);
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
    const type = response.headers.get("content-type") ?? "";
    const [, charset = type.includes("json") ? "utf-8" : undefined] = /charset="?([\w-]+)/i.exec(type) ?? [];
    const text = withoutKey(
      decodeBuffer(Buffer.concat(chunks), { transportLayerEncodingLabel: charset, defaultEncoding: "utf-8" }),
    );
    if (!response.ok) throw failureOf(url, response, text);
    return { text, headers: response.headers };
  } finally {
    void dispatcher.destroy();
  }
}
