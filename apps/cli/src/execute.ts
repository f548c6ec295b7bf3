import type { Client, ClientOptions } from "@ideasmith/client";
import { badRequest } from "@ideasmith/protocol";
import type { CommanderError } from "commander";
import { type CommandResult, errorResult, interruption } from "./command-result.ts";
import type { Services } from "./context.ts";
import type { Invocation } from "./program.ts";
import { Terminal } from "./terminal/terminal.ts";

/** How long a command has to end by itself after Ctrl-C. */
const GRACE_MS = 3_000;

async function leave(terminal: Terminal, result: CommandResult, json = false): Promise<never> {
  await terminal.end(result, json);
  // An SDK's idle connections, or the local engine's threads, would keep the process alive.
  process.exit(result.exit);
}

export async function execute({ name, operands, options, load }: Invocation, services: Services): Promise<never> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const interrupt = (): void => stopping.abort();
  const terminal = new Terminal(process, interrupt);
  const overdue = new Promise<CommandResult>((resolve) => {
    const giveUp = (): void => resolve(interruption());
    const onSignal = (handler: () => void): void => void process.on("SIGINT", handler).on("SIGTERM", handler);
    onSignal(interrupt);
    // An agent drains for as long as its calls take, unless it is told again.
    const afterGrace = name === "agent" ? () => onSignal(giveUp) : giveUp;
    signal.addEventListener("abort", () => setTimeout(afterGrace, GRACE_MS));
  });
  // Node ignores this signal, so that the write fails with its cause. The lock library would end the process on it.
  process.on("SIGXFSZ", () => {});

  const { json, estimate, yes, endpoint, mcpConfig, ...fields } = options;
  const onNotice = (line: string, lasting: boolean): void => terminal.say(line, lasting);
  let client: Promise<Client> | undefined;
  const connect = (more?: ClientOptions): Promise<Client> =>
    (client ??= services.createClient({ endpoint, mcpConfig, onNotice, signal, ...more }));
  const flags = { json, estimate, yes, endpoint, mcpConfig };
  const context = { name, operands, flags, fields: fields as never, services, connect, terminal, signal, interrupt };
  const result = load()
    .then(({ run }) => run(context))
    .finally(async () => (await client?.catch(() => undefined))?.close())
    .catch((error: unknown) => (signal.aborted ? interruption() : errorResult(error)));
  return leave(terminal, await Promise.race([result, overdue]), json);
}

export function refuseUsage({ code, message }: CommanderError, json: boolean): Promise<never> {
  const problem = code === "commander.help" ? "Name a command." : message.replace(/^error: /, "Bad usage: ");
  const error = badRequest(problem, { hint: "`ideasmith --help` lists the commands, and each has its own --help." });
  return leave(new Terminal(process, () => {}), errorResult(error), json);
}
