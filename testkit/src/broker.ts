import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { natsServer } from "./nats-server.ts";

export interface TestBroker {
  url: string;
  /** Kills it with SIGKILL, and starts it again on the same port and store. */
  restart(downMs?: number): Promise<void>;
  close(): Promise<void>;
}

/** Resolves with all that the process has printed, once that holds `words`. */
export function saying(child: ChildProcess, words: string): Promise<string> {
  let printed = "";
  return new Promise((resolve, reject) => {
    const hear = (chunk: Buffer): void => {
      printed += chunk;
      if (!printed.includes(words)) return;
      for (const stream of [child.stdout, child.stderr]) stream?.off("data", hear).resume();
      resolve(printed);
    };
    for (const stream of [child.stdout, child.stderr]) stream?.on("data", hear);
    child.once("error", reject).once("close", () => reject(new Error(`It ended before saying ${words}:\n${printed}`)));
  });
}

export async function kill(child: ChildProcess): Promise<void> {
  if (child.exitCode === null && child.signalCode === null && child.kill("SIGKILL")) await once(child, "exit");
}

/** A real nats-server with JetStream, on a free loopback port. */
export async function startBroker(flags: string[] = [], env: Record<string, string> = {}): Promise<TestBroker> {
  const [program, store] = [await natsServer(), mkdtempSync(join(tmpdir(), "nats-"))];
  const launch = (port: string): ChildProcess =>
    spawn(program, ["-a", "127.0.0.1", "-p", port, "-js", "-sd", store, ...flags], { env });

  let server = launch("-1");
  const [, port = ""] = /client connections on 127.0.0.1:(\d+)/.exec(await saying(server, "Server is ready")) ?? [];
  return {
    url: `nats://127.0.0.1:${port}`,
    async restart(downMs = 0) {
      await kill(server);
      await new Promise((resolve) => setTimeout(resolve, downMs));
      server = launch(port);
      await saying(server, "Server is ready");
    },
    async close() {
      await kill(server);
      rmSync(store, { recursive: true, force: true });
    },
  };
}
