import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type FakeModel, type Script, startFakeModel } from "./fake-model.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist/cli.js");

export const IDEA = "A shared tool shed for apartment blocks, unlocked by phone";

export interface Ran {
  exit: number | null;
  stdout: string;
  stderr: string;
  readonly json: unknown;
}

export interface Launch {
  env?: Record<string, string | undefined>;
  input?: string;
  /** What to run in place of the built command. */
  program?: [string, ...string[]];
}

export interface Running {
  process: ChildProcess;
  done: Promise<Ran>;
}

/** An empty folder, an empty home and a fake model. The command gets nothing of the caller's environment but PATH. */
export class Sandbox {
  readonly model: FakeModel;
  readonly folder: string;
  readonly #top = mkdtempSync(join(tmpdir(), "ideasmith-"));
  readonly #children: ChildProcess[] = [];

  private constructor(model: FakeModel) {
    this.model = model;
    this.folder = join(this.#top, "my idéas");
    mkdirSync(this.folder);
  }

  static async open(script?: Script): Promise<Sandbox> {
    return new Sandbox(await startFakeModel(script));
  }

  start(args: string[], { env, input, program: [file, ...before] = [process.execPath, CLI] }: Launch = {}): Running {
    const base = {
      PATH: process.env.PATH,
      HOME: this.#top,
      ANTHROPIC_API_KEY: "dummy-key-1234",
      ANTHROPIC_BASE_URL: this.model.url,
    };
    const child = spawn(file, [...before, ...args], { cwd: this.folder, env: { ...base, ...env } });
    this.#children.push(child);
    let [stdout, stderr] = ["", ""];
    child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
      stdout += chunk;
    });
    child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
      stderr += chunk;
    });
    child.stdin.on("error", () => {}).end(input);
    const done = once(child, "close").then(() => ({
      exit: child.exitCode,
      stdout,
      stderr,
      get json(): unknown {
        return JSON.parse(stdout);
      },
    }));
    return { process: child, done };
  }

  run(args: string[], launch?: Launch): Promise<Ran> {
    return this.start(args, launch).done;
  }

  /** A lite forge with the go-ahead given, which prints JSON. */
  forge(args: string[] = [], launch?: Launch): Promise<Ran> {
    return this.run(["forge", IDEA, "--lite", "--yes", "--json", ...args], launch);
  }

  resume(args: string[] = [], launch?: Launch): Promise<Ran> {
    return this.run(["resume", "--yes", "--json", ...args], launch);
  }

  read(path: string): string {
    return readFileSync(join(this.folder, path), "utf8");
  }

  write(path: string, content: string | Uint8Array): void {
    writeFileSync(join(this.folder, path), content);
  }

  /** The path of the only run's journal. */
  get journal(): string {
    return `.ideasmith/runs/${readdirSync(join(this.folder, ".ideasmith/runs"))[0]}`;
  }

  close(): void {
    for (const child of this.#children) child.kill("SIGKILL");
    this.model.close();
    rmSync(this.#top, { recursive: true, force: true, maxRetries: 5 });
  }
}
