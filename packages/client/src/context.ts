import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { type Models, openModels } from "@ideasmith/models";
import { SetupError } from "@ideasmith/protocol";
import { embeddedRuntime, type Orchestrator, Runs, type Stores } from "@ideasmith/runtime";
import { makeStoreFolder, PrivacyGate, STORE_FOLDER } from "@ideasmith/workspace";
import { pino } from "pino";
import type { ClientOptions } from "./options.ts";
import type { Env, Environment } from "./settings/environment.ts";
import { readSettings, type Settings, type SettingsSource } from "./settings/settings.ts";
import type { Research, Wiring } from "./wiring.ts";

/** The models, the sources and the runs, in this process or in the swarm. */
export interface Session {
  settings: Settings;
  models: Models;
  research: Research;
  runs: Runs;
  close(): Promise<void>;
}

export const modelsFor = ({ access, patienceSeconds }: Settings, say: (line: string) => void): Models =>
  openModels(access, {
    seconds: patienceSeconds,
    onWait: (problem, ms) => say(`Waiting ${Math.ceil(ms / 1000)} s. ${problem}`),
  });

/** What all of a client's functions share. Settings and runs are opened on first use, as much needs neither. */
export class ClientContext implements SettingsSource {
  readonly cwd: string;
  readonly env: Env;
  readonly fromDotenv: ReadonlySet<string>;
  /** Aborts when the client is interrupted or closed. */
  readonly signal: AbortSignal;
  /** The runs that this client is staying with. */
  readonly following = new Set<string>();
  readonly #closing = new AbortController();
  #settings: Promise<Settings> | undefined;
  #session: Promise<Session> | undefined;
  #closed: Promise<void> | undefined;

  constructor(
    { cwd, env, fromDotenv }: Environment & { cwd: string },
    readonly options: ClientOptions,
    readonly wiring: Wiring,
  ) {
    this.cwd = cwd;
    this.env = env;
    this.fromDotenv = fromDotenv;
    this.signal = AbortSignal.any([this.#closing.signal, ...(options.signal ? [options.signal] : [])]);
    setMaxListeners(0, this.signal);
    // Until the session is closed, its runs go on and spend.
    this.signal.addEventListener("abort", () => {
      this.#closed = this.#session?.then(
        ({ close }) => close(),
        () => {},
      );
      this.#closed?.catch(() => {});
    });
  }

  say(line: string, lasting = false): void {
    this.options.onNotice?.(line, lasting);
  }

  gate(): PrivacyGate {
    return new PrivacyGate(this.cwd, this.env);
  }

  settings(): Promise<Settings> {
    this.#settings ??= readSettings(this);
    return this.#settings;
  }

  async session(): Promise<Session> {
    this.signal.throwIfAborted();
    this.#session ??= this.#open().catch((error: unknown) => {
      this.#session = undefined;
      throw error;
    });
    return this.#session;
  }

  async close(): Promise<void> {
    this.#closing.abort(new SetupError("The client was closed.", { code: "closed" }));
    await this.#closed;
  }

  async #open(): Promise<Session> {
    const { cwd, signal, wiring } = this;
    const settings = await this.settings();
    const { broker: access, leaseMs, slots } = settings;
    const log = pino({ level: settings.logLevel ?? "silent" }, process.stderr);
    const models = modelsFor(settings, (line) => this.say(line));
    const { agents, research, close } = wiring.agents(models, settings);
    const orchestrator = (stores: Stores): Orchestrator => wiring.orchestrator(stores, settings, log);
    const makeFolder = (): void => void makeStoreFolder(cwd, "runs");
    const runtime = access
      ? await (await import("@ideasmith/runtime/nats")).swarmRuntime({ access, leaseMs, orchestrator, log, signal })
      : embeddedRuntime({ folder: join(cwd, STORE_FOLDER, "runs"), makeFolder, orchestrator, agents, slots, log });
    return {
      ...{ settings, models, research, runs: new Runs(runtime) },
      close: async () => {
        const closed = runtime.close();
        await close();
        // After an interruption nothing is waited for: the journal is already whole, and a local model is slow to stop.
        if (!this.options.signal?.aborted) await closed;
      },
    };
  }
}
