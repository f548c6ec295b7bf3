import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { Launch, Sandbox } from "./sandbox.ts";

/** The SDK's own client, as a coding assistant would start `ideasmith mcp`. */
export async function connectOverMcp(box: Sandbox, flags: string[], launch?: Launch): Promise<Client> {
  const client = new Client({ name: "assistant", version: "1" });
  box.stopOnClose(() => client.close());
  await client.connect(new StdioClientTransport({ ...box.commandOf(["mcp", ...flags], launch), stderr: "ignore" }));
  return client;
}
