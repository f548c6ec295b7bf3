import { accessSync, constants, mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { type Env, loadEnvironment, modelsFor, readSettings, type Settings } from "@ideasmith/client";
import { fetchLocal } from "@ideasmith/models";
import { createOrchestrator } from "@ideasmith/orchestrator";
import {
  badField,
  InputError,
  LOCAL_MODEL,
  messageOf,
  ORCHESTRATOR,
  type Report,
  type Role,
  type RunState,
  type SwarmRole,
} from "@ideasmith/protocol";
import { required } from "@ideasmith/rubrics";
import type { BrokerAccess } from "@ideasmith/runtime";
import { isHealthy, type ServeOptions, serveAgent, serveOrchestrator } from "@ideasmith/runtime/nats";
import { fileReport, PrivacyGate } from "@ideasmith/workspace";
import { pino } from "pino";
import { policyOf, WIRING } from "./wiring.ts";

interface RoleOptions {
  mcpConfig?: string | undefined;
  /** Where an orchestrator writes the reports of runs that nobody follows. */
  output?: string | undefined;
  version: string;
  signal: AbortSignal;
}

async function readRoleSettings(
  role: SwarmRole,
  mcpConfig?: string,
): Promise<Settings & { broker: BrokerAccess; env: Env }> {
  const cwd = process.cwd();
  const environment = await loadEnvironment(cwd, process.env, console.error);
  const source = { cwd, ...environment, options: { mcpConfig } };
  const { broker, ...settings } = await readSettings(source, role === "research");
  if (broker) return { ...settings, broker, env: environment.env };
  throw new InputError("An agent needs a broker.", {
    code: "needs-swarm",
    hint: "Set NATS_URL, as in nats://127.0.0.1:4222.",
  });
}

function makeOutputFolder(output = "."): string {
  const folder = resolve(output);
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    return folder;
  } catch (cause) {
    throw badField("output", `transcripts cannot be written to ${folder}: ${messageOf(cause)}`, { cause });
  }
}

function orchestrate(settings: Settings & { env: Env }, folder: string, serving: ServeOptions): Promise<void> {
  const { cap, standingMaxUsd, env } = settings;
  // Whoever sets only a standing cap does not expect a message to be able to lift it.
  const policy = { ...policyOf(settings), standingMaxUsd, ceiling: { ...cap, maxUsd: cap.maxUsd ?? standingMaxUsd } };
  const gate = new PrivacyGate(folder, env);
  return serveOrchestrator((stores) => {
    const writeReport = (report: Report, state: RunState): Promise<Report> => fileReport(folder, report, state);
    const orchestrator = createOrchestrator({ ...stores, policy, log: serving.log, writeReport });
    // A published message has passed through no client's gate.
    return { ...orchestrator, receive: async (message) => orchestrator.receive(await gate.screen(message)) };
  }, serving);
}

async function work(role: Role, settings: Settings, serving: ServeOptions): Promise<void> {
  const { access, defaultModels, slots } = settings;
  const { log, draining } = serving;
  const models = modelsFor(settings, (line) => log.warn(line));
  const { agents, research, close } = WIRING.agents(models, settings);
  const { sources, unusable } = research.survey;
  if (role === "research") log.info({ sources: sources.map(({ name }) => name), unusable }, "sources");
  else if (defaultModels.models?.[role]?.model === LOCAL_MODEL)
    await fetchLocal(access.local, (line) => log.info(line), draining);
  else if (!access.anthropic && !access.endpoint)
    log.warn("there is no ANTHROPIC_API_KEY or OPENAI_BASE_URL, so runs will pause");
  const agent = agents.find((one) => one.role === role);
  await serveAgent(required(agent, `the ${role}`), slots, serving).finally(close);
}

export async function serveRole(role: SwarmRole, { mcpConfig, output, version, signal }: RoleOptions): Promise<void> {
  const settings = await readRoleSettings(role, mcpConfig);
  const log = pino({ level: settings.logLevel ?? "info" }, pino.destination({ sync: true })).child({ role });
  const serving = { access: settings.broker, leaseMs: settings.leaseMs, version, log, draining: signal };
  signal.addEventListener("abort", () => log.info("draining"));
  try {
    await (role === ORCHESTRATOR
      ? orchestrate(settings, makeOutputFolder(output), serving)
      : work(role, settings, serving));
  } catch (error) {
    if (!signal.aborted) {
      log.fatal({ problem: messageOf(error) }, "cannot go on");
      throw error;
    }
  }
  log.info("stopped");
}

export const isRoleHealthy = async (role: SwarmRole): Promise<boolean> =>
  isHealthy(role, { access: (await readRoleSettings(role)).broker, log: pino({ level: "silent" }) });
