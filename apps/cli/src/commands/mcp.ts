import { Console } from "node:console";
import type { CommandResult } from "../command-result.ts";
import type { Context } from "../context.ts";
import { Host } from "../hosting/host.ts";
import { inSession } from "../session.ts";
import { readSettings } from "../settings.ts";

export async function mcp(context: Context): Promise<CommandResult> {
  // Stdout carries the protocol, and a library that logs must not write there.
  globalThis.console = new Console(context.terminal.stderr);
  const leaving = new AbortController();
  const { signal } = leaving;
  const leave = (): void => leaving.abort();
  context.signal.addEventListener("abort", leave);
  context.stdin().once("end", leave);

  return inSession({ ...context, signal }, await readSettings(context), async (session) => {
    const host = new Host(session);
    const [{ serveTools }, { INSTRUCTIONS, toolsOf }] = await Promise.all([
      import("../mcp/server.ts"),
      import("../mcp/tools.ts"),
    ]);
    await serveTools(toolsOf(host), INSTRUCTIONS);
    return host.untilStopped();
  });
}
