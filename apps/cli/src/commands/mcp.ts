import { Console } from "node:console";
import type { ClientOptions } from "@ideasmith/client";
import { CapOptions, parseFields } from "@ideasmith/protocol";
import type { CommandResult } from "../command-result.ts";
import type { Context } from "../context.ts";
import { untilStopped } from "../run-result.ts";

export async function run(context: Context<ClientOptions & CapOptions>): Promise<CommandResult> {
  const { maxUsd, maxCalls, ...options } = context.fields;
  // Stdout carries the protocol, and a library that logs must not write there.
  globalThis.console = new Console(context.terminal.stderr);
  process.stdin.once("end", context.interrupt);
  const client = await context.connect(options);
  const { cap } = await client.connect();
  const ceiling = parseFields(CapOptions, { maxUsd: maxUsd ?? cap.maxUsd, maxCalls: maxCalls ?? cap.maxCalls });
  await context.services.serveAssistant(client, ceiling);
  return untilStopped(context, client);
}
