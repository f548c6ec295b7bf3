import type { ServerEntry } from "@ideasmith/workspace";
import type { Reader } from "../reader.ts";
import { Connection } from "./connection.ts";
import type { Server, Vendor } from "./vendor.ts";

/** A server that would not start is not started again for every lookup of a run. */
const REST_MS = 30_000;
const CITED_PAGE_MS = 10_000;

/** Starts the server when it is first needed, and again after it has exited. */
export function serverReader(
  entry: ServerEntry,
  vendor: Vendor,
  options: { startSeconds: number; readCited: boolean },
): { read: Reader; close(): Promise<void> } {
  const closing = new AbortController();
  let latest: Promise<Connection> | undefined;
  let restUntil = 0;

  async function connected(): Promise<Connection> {
    const seen = latest;
    const connection = await seen?.catch((error: unknown) => {
      if (performance.now() < restUntil) throw error;
    });
    if (connection?.isOpen) return connection;
    if (latest !== seen) return connected();
    latest = Connection.open(entry, options.startSeconds, closing.signal).catch((error: unknown) => {
      restUntil = performance.now() + REST_MS;
      throw error;
    });
    return latest;
  }

  const read: Reader = async (lookup, { signal, turn }) => {
    const connection = await connected();
    const server: Server = {
      takes: (tool, argument) => connection.takes(tool, argument),
      async call(tool, args) {
        if (!vendor.tools.includes(tool)) throw new Error(`${tool} is not among the tools that may be called.`);
        await turn(tool);
        return connection.call(tool, args, signal);
      },
      async readCited(url) {
        if (!options.readCited) return undefined;
        const { readPage } = await import("../web/page.ts");
        await turn("cited page");
        return readPage(url, { signal: AbortSignal.timeout(CITED_PAGE_MS), allowed: [] }).catch(() => undefined);
      },
    };
    return vendor.read(lookup, server);
  };

  return {
    read,
    async close() {
      closing.abort();
      await (await latest?.catch(() => undefined))?.close();
    },
  };
}
