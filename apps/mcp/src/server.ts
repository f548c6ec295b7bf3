// The only file that knows the MCP SDK's server side.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { z } from "zod";

export interface Answer {
  text: string;
  /** The gist, for a program. */
  facts: Record<string, unknown>;
  isError: boolean;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  description: string;
  input: Input;
  effect: "reads" | "spends" | "ends a run";
  call(input: z.infer<Input>, report: (progress: string) => void): Promise<Answer>;
}

/** A host gives up on a call that stays silent, and one model call can take minutes. */
const PROGRESS_EVERY_MS = 15_000;

export async function serveTools(tools: Record<string, Tool>, instructions: string, version: string): Promise<void> {
  const server = new McpServer({ name: "ideasmith", version }, { instructions });
  for (const [name, { description, input: inputSchema, effect, call }] of Object.entries(tools)) {
    const annotations = {
      readOnlyHint: effect === "reads",
      destructiveHint: effect === "ends a run",
      openWorldHint: effect === "spends",
    };
    const _meta = effect === "spends" ? { "anthropic/requiresUserInteraction": true } : undefined;

    server.registerTool(name, { description, inputSchema, annotations, _meta }, async (input, request) => {
      const progressToken = request._meta?.progressToken;
      let [progress, message] = [0, "Starting"];
      const send = (): void => {
        if (progressToken === undefined) return;
        const params = { progressToken, progress: ++progress, message };
        // A host that has left is no reason to drop a run that is being paid for.
        request.sendNotification({ method: "notifications/progress", params }).catch(() => {});
      };
      const report = (news: string): void => {
        if (news === message) return;
        message = news;
        send();
      };
      const timer = setInterval(send, PROGRESS_EVERY_MS);
      const { text, facts, isError } = await call(input, report).finally(() => clearInterval(timer));
      // Some hosts show the model only the structured part.
      return { content: [{ type: "text", text }], structuredContent: { ...facts, summary: text }, isError };
    });
  }
  await server.connect(new StdioServerTransport());
}
