// The only file that knows the MCP SDK's client.

import { messageOf } from "@ideasmith/protocol";
import type { ServerEntry } from "@ideasmith/workspace";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { CallToolResultSchema, type Tool } from "@modelcontextprotocol/sdk/types.js";
import { EnvHttpProxyAgent } from "undici";
import { MOST_BYTES, tooLarge } from "../reader.ts";

const KEPT_OF_STDERR = 800;
const MOST_TOOL_PAGES = 20;
/** The caller's signal ends a call. Unlike the SDK's own limits, that also cancels the paid work upstream. */
const NO_TIMEOUT = 24 * 60 * 60 * 1000;

/** Left to itself, `fetch` gives up after five silent minutes, which deep research can take. */
const dispatcher = new EnvHttpProxyAgent({ headersTimeout: 0, bodyTimeout: 0 });

/** Fails a response once it has passed the limit, rather than hold it all. */
async function limitedFetch(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, { ...init, dispatcher } as unknown as RequestInit);
  if (!response.body || init?.method !== "POST") return response;
  let size = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MOST_BYTES) throw tooLarge("The server's response");
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), response);
}

/** One session with a server. */
export class Connection {
  readonly #client = new Client({ name: "ideasmith", version: "1" });
  readonly #tools = new Map<string, Tool>();
  /** Aborts, with the reason, once the session is of no further use. */
  readonly #broken = new AbortController();
  #stderr = "";

  static async open(entry: ServerEntry, seconds: number, closing: AbortSignal): Promise<Connection> {
    const connection = new Connection();
    closing.addEventListener("abort", () => void connection.close(), { signal: connection.#broken.signal });
    try {
      await connection.#connect(entry, { timeout: seconds * 1000 });
      return connection;
    } catch (error) {
      void connection.close();
      throw connection.#explained(error);
    }
  }

  get isOpen(): boolean {
    return !this.#broken.signal.aborted;
  }

  takes(tool: string, argument: string): boolean {
    return argument in (this.#tools.get(tool)?.inputSchema.properties ?? {});
  }

  async call(name: string, args: Record<string, unknown>, signal: AbortSignal): Promise<string> {
    const tool = this.#tools.get(name);
    if (!tool)
      throw new Error(`The server has no tool ${name}. It has: ${[...this.#tools.keys()].join(", ") || "none"}.`);
    if (
      tool.annotations?.readOnlyHint === false ||
      (tool.annotations?.destructiveHint && !tool.annotations.readOnlyHint)
    ) {
      throw new Error(`The server does not mark ${name} as read-only, so it is not called.`);
    }
    const { content, isError } = await this.#client
      .request({ method: "tools/call", params: { name, arguments: args } }, CallToolResultSchema, {
        signal,
        timeout: NO_TIMEOUT,
      })
      .catch((error: unknown) => {
        throw this.#explained(error);
      });
    const text = content.map((part) => (part.type === "text" ? part.text : "")).join("\n");
    if (isError) throw new Error(text);
    return text;
  }

  async close(): Promise<void> {
    await this.#client.close().catch(() => {});
  }

  async #connect(entry: ServerEntry, options: { timeout: number }): Promise<void> {
    const client = this.#client;
    client.onclose = () => this.#broken.abort();
    client.onerror = (error) => {
      if (!/exceed|larger than 5 MB/i.test(error.message)) return;
      this.#broken.abort(tooLarge("The server's response"));
      void this.close();
    };
    if ("url" in entry) {
      await client.connect(
        new StreamableHTTPClientTransport(new URL(entry.url), {
          requestInit: { headers: entry.headers },
          fetch: limitedFetch,
        }),
        options,
      );
    } else {
      const transport = new StdioClientTransport({ ...entry, stderr: "pipe", maxBufferSize: MOST_BYTES });
      transport.stderr?.on("data", (chunk: Buffer) => {
        this.#stderr = (this.#stderr + chunk).slice(-KEPT_OF_STDERR);
      });
      await client.connect(transport, options);
    }
    let cursor: string | undefined;
    for (let page = 0; page === 0 || (cursor && page < MOST_TOOL_PAGES); page++) {
      const listed = await client.listTools({ cursor }, options);
      for (const tool of listed.tools) this.#tools.set(tool.name, tool);
      cursor = listed.nextCursor;
    }
  }

  /** A server that exits says why on stderr, and a hosted one in its status. */
  #explained(error: unknown): Error {
    const { aborted, reason } = this.#broken.signal;
    if (aborted && reason instanceof Error && reason.name !== "AbortError") return reason;
    const status =
      error instanceof Error && "code" in error && typeof error.code === "number" && error.code >= 400
        ? ` (HTTP ${error.code})`
        : "";
    const said = aborted && this.#stderr.trim() ? `\nThe server said: ${this.#stderr.trim()}` : "";
    return new Error(messageOf(error) + status + said, { cause: error instanceof Error ? error.cause : undefined });
  }
}
