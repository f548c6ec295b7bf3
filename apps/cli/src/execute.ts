import { InputError } from "@ideasmith/protocol";
import { PrivacyGate } from "@ideasmith/workspace";
import type { CommanderError } from "commander";
import { type CommandResult, endingOfError, interruption } from "./command-result.ts";
import { agent } from "./commands/agent.ts";
import { cancel } from "./commands/cancel.ts";
import { diagnose } from "./commands/diagnose.ts";
import { discover } from "./commands/discover.ts";
import { doctor } from "./commands/doctor.ts";
import { evaluate } from "./commands/eval.ts";
import { forge } from "./commands/forge.ts";
import { ideas } from "./commands/ideas.ts";
import { init } from "./commands/init.ts";
import { mcp } from "./commands/mcp.ts";
import { resume } from "./commands/resume.ts";
import { run } from "./commands/run.ts";
import { runs } from "./commands/runs.ts";
import { show } from "./commands/show.ts";
import { view } from "./commands/view.ts";
import { watch } from "./commands/watch.ts";
import type { Context } from "./context.ts";
import { readEnvironment } from "./environment.ts";
import type { CommandName, Invocation } from "./flags.ts";
import { useProxy } from "./proxy.ts";
import { Terminal } from "./terminal/terminal.ts";

const COMMANDS: Record<CommandName, (context: Context) => Promise<CommandResult>> = {
  agent,
  forge,
  diagnose,
  run,
  discover,
  eval: evaluate,
  ideas,
  watch,
  resume,
  show,
  view,
  mcp,
  runs,
  cancel,
  doctor,
  init,
};

/** How long a command has to end by itself after Ctrl-C. */
const GRACE_MS = 3_000;

async function leave(terminal: Terminal, ending: CommandResult, json: boolean): Promise<never> {
  await terminal.end(ending, json);
  // An SDK's idle connections, or the local engine's threads, would keep the process alive.
  process.exit(ending.exit);
}

export async function execute(invocation: Invocation): Promise<never> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const terminal = new Terminal(process, () => stopping.abort());
  const overdue = new Promise<CommandResult>((resolve) => {
    const giveUp = (): void => resolve(interruption());
    const onSignal = (handler: () => void): void => void process.on("SIGINT", handler).on("SIGTERM", handler);
    onSignal(() => stopping.abort());
    // An agent drains for as long as its calls take, unless it is told again.
    const afterGrace = invocation.command === "agent" ? () => onSignal(giveUp) : giveUp;
    signal.addEventListener("abort", () => setTimeout(afterGrace, GRACE_MS));
  });

  // Node ignores this signal, so that the write fails with its cause. The lock library would end the process on it.
  process.on("SIGXFSZ", () => {});

  const start = async (): Promise<CommandResult> => {
    const cwd = process.cwd();
    const environment = await readEnvironment(cwd, process.env, (line) => terminal.say(line));
    await useProxy(process.env, environment.env);
    const gate = new PrivacyGate(cwd, environment.env);
    return COMMANDS[invocation.command]({
      ...invocation,
      ...environment,
      cwd,
      gate,
      stdin: () => process.stdin,
      terminal,
      signal,
    });
  };
  const ending = start().catch((error: unknown) => (signal.aborted ? interruption() : endingOfError(error)));
  return leave(terminal, await Promise.race([ending, overdue]), invocation.flags.json ?? false);
}

export function refuseUsage({ code, message }: CommanderError, json: boolean): Promise<never> {
  const problem = code === "commander.help" ? "Name a command." : message.replace(/^error: /, "Bad usage: ");
  const error = new InputError(problem, {
    hint: "`ideasmith --help` lists the commands, and each has its own --help.",
  });
  return leave(new Terminal(process, () => {}), endingOfError(error), json);
}
