import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema, ListToolsRequestSchema, type Tool } from "@modelcontextprotocol/sdk/types.js";
import type { FakeWeb } from "./fake-web.ts";
import { ROOT } from "./root.ts";

export const VENDOR_KEY = "vendor-key-98765";

interface Command {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** The vendors' own server packages, as entries of a server list, with their APIs on the fake web. */
export function vendorServers({ url }: FakeWeb): Record<"perplexity" | "tavily" | "exa" | "context7", Command> {
  const entry = (script: string, env: Record<string, string>): Command => ({
    command: process.execPath,
    args: [
      "--import",
      pathToFileURL(join(import.meta.dirname, "to-loopback.mjs")).href,
      join(ROOT, "node_modules", script),
    ],
    env: { FAKE_WEB: url, ...env },
  });
  return {
    perplexity: entry("@perplexity-ai/mcp-server/dist/index.js", { PERPLEXITY_API_KEY: VENDOR_KEY }),
    tavily: entry("tavily-mcp/build/index.js", { TAVILY_API_KEY: VENDOR_KEY }),
    exa: entry("exa-mcp-server/dist/stdio.cjs", { EXA_API_KEY: VENDOR_KEY, ENABLED_TOOLS: "web_search_advanced_exa" }),
    context7: entry("@upstash/context7-mcp/dist/index.js", {
      CONTEXT7_API_URL: `${url}/context7`,
      OTEL_SDK_DISABLED: "true",
    }),
  };
}

export interface HostedTool extends Partial<Pick<Tool, "annotations" | "inputSchema">> {
  answer(args: Record<string, unknown>): unknown;
}

export interface HostedServer {
  url: string;
  calls: { name: string; arguments?: unknown }[];
  close(): void;
}

/** An MCP server over streamable HTTP. It lists one tool on each page, and sends an answer that is no string as JSON. */
export async function hostTools(tools: Record<string, HostedTool>): Promise<HostedServer> {
  const calls: HostedServer["calls"] = [];
  const listed = Object.entries(tools).map(([name, { annotations, inputSchema = { type: "object" as const } }]) => ({
    name,
    annotations,
    inputSchema,
  }));
  const http = createServer(async (request, response) => {
    if (request.method !== "POST") return void response.writeHead(405).end();
    const server = new Server({ name: "hosted", version: "1" }, { capabilities: { tools: {} } });
    server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
      const page = Number(params?.cursor ?? 0);
      return {
        tools: listed.slice(page, page + 1),
        nextCursor: page + 1 < listed.length ? String(page + 1) : undefined,
      };
    });
    server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
      calls.push(params);
      const answer = await tools[params.name]?.answer(params.arguments ?? {});
      return { content: [{ type: "text", text: typeof answer === "string" ? answer : JSON.stringify(answer) }] };
    });
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`,
    calls,
    close: () => http.close().closeAllConnections(),
  };
}
