import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { kill } from "./broker.ts";
import { type FakeModel, type Script, startFakeModel } from "./fake-model.ts";
import { type FakeWeb, startFakeWeb } from "./fake-web.ts";
import { ROOT } from "./root.ts";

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

interface Command {
  command: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
}

export interface Running {
  process: ChildProcess;
  done: Promise<Ran>;
}

/** An empty folder, an empty home, a fake model and a fake web. The command gets nothing of the caller's environment but PATH. */
export class Sandbox {
  readonly model: FakeModel;
  readonly web: FakeWeb;
  readonly folder: string;
  readonly #top = mkdtempSync(join(tmpdir(), "ideasmith-"));
  readonly #stops: (() => Promise<void>)[] = [];

  private constructor(model: FakeModel, web: FakeWeb) {
    this.model = model;
    this.web = web;
    this.folder = join(this.#top, "my idéas");
    mkdirSync(this.folder);
    writeFileSync(join(this.#top, "no-servers.json"), '{"mcpServers": {}}');
  }

  static async open(script?: Script): Promise<Sandbox> {
    return new Sandbox(await startFakeModel(script), await startFakeWeb());
  }

  commandOf(args: string[], { env, program: [command, ...before] = [process.execPath, CLI] }: Launch = {}): Command {
    const base = {
      PATH: process.env.PATH,
      HOME: this.#top,
      ANTHROPIC_API_KEY: "dummy-key-1234",
      ANTHROPIC_BASE_URL: this.model.url,
      // So that no test reaches past loopback, even one that names no sources.
      IDEASMITH_MCP_CONFIG: join(this.#top, "no-servers.json"),
      IDEASMITH_HN_URL: `${this.web.url}/hn`,
      GITHUB_API_URL: `${this.web.url}/github`,
      GITHUB_SERVER_URL: `${this.web.url}/github.com`,
    };
    const given = Object.entries({ ...base, ...env }).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, value]],
    );
    return { command, args: [...before, ...args], cwd: this.folder, env: Object.fromEntries(given) };
  }

  start(given: string[], launch: Launch = {}): Running {
    const { command, args, ...options } = this.commandOf(given, launch);
    const child = spawn(command, args, options);
    this.stopOnClose(() => kill(child));
    let [stdout, stderr] = ["", ""];
    child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
      stdout += chunk;
    });
    child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
      stderr += chunk;
    });
    child.stdin.on("error", () => {}).end(launch.input);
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

  /** A discovery from Hacker News alone, unless `args` name other sources, with the go-ahead given. It prints JSON. */
  discover(args: string[] = [], launch?: Launch): Promise<Ran> {
    return this.run(["discover", "--sources", "hackernews", "--yes", "--json", ...args], launch);
  }

  resume(args: string[] = [], launch?: Launch): Promise<Ran> {
    return this.run(["resume", "--yes", "--json", ...args], launch);
  }

  read(path: string): string {
    return readFileSync(join(this.folder, path), "utf8");
  }

  write(path: string, content: string | Uint8Array): void {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), content);
  }

  /** The path of the only run's journal. */
  get journal(): string {
    return `.ideasmith/runs/${readdirSync(join(this.folder, ".ideasmith/runs"))[0]}`;
  }

  /** For every process in the sandbox. `stop` resolves once it has ended. */
  stopOnClose(stop: () => Promise<void>): void {
    this.#stops.push(stop);
  }

  /** Processes go first: one that saw its model go would record that, in a folder that is being removed. */
  async close(): Promise<void> {
    await Promise.all(this.#stops.map((stop) => stop()));
    this.model.close();
    this.web.close();
    rmSync(this.#top, { recursive: true });
  }
}
