import { accessSync, constants, mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { fetchLocal } from "@ideasmith/models";
import { createOrchestrator } from "@ideasmith/orchestrator";
import {
  InputError,
  LOCAL_MODEL,
  messageOf,
  ORCHESTRATOR,
  type Report,
  type Role,
  type RunState,
  SetupError,
  SWARM_ROLES,
} from "@ideasmith/protocol";
import { paragraph } from "@ideasmith/reports";
import { openResearch } from "@ideasmith/research-agent";
import { required } from "@ideasmith/rubrics";
import type { ServeOptions } from "@ideasmith/runtime/nats";
import { fileReport } from "@ideasmith/workspace";
import { pino } from "pino";
import manifest from "../../../../package.json" with { type: "json" };
import { type CommandResult, EXIT } from "../command-result.ts";
import type { Context } from "../context.ts";
import { agentsWith, modelsFor, policyOf } from "../session.ts";
import { readSettings, type Settings } from "../settings.ts";

type Swarm = typeof import("@ideasmith/runtime/nats");

function outputFolder({ cwd, flags }: Context): string {
  const folder = resolve(cwd, flags.output ?? ".");
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    return folder;
  } catch (cause) {
    throw new InputError(`Transcripts cannot be written to ${folder}: ${messageOf(cause)}`, {
      hint: "Name another folder with --output.",
      cause,
    });
  }
}

function orchestrate(
  { serveOrchestrator }: Swarm,
  context: Context,
  settings: Settings,
  serving: ServeOptions,
): Promise<void> {
  const { cap, standingMaxUsd } = settings;
  const folder = outputFolder(context);
  // Whoever sets only a standing cap does not expect a message to be able to lift it.
  const ceiling = { ...cap, maxUsd: cap.maxUsd ?? standingMaxUsd };
  const policy = { ...policyOf(settings), standingMaxUsd, ceiling };
  return serveOrchestrator((stores) => {
    const writeReport = (report: Report, state: RunState): Promise<Report> => fileReport(folder, report, state);
    const orchestrator = createOrchestrator({ ...stores, policy, log: serving.log, writeReport });
    // A published message has passed through no command's gate.
    return { ...orchestrator, receive: async (message) => orchestrator.receive(await context.gate.screen(message)) };
  }, serving);
}

async function work({ serveAgent }: Swarm, role: Role, settings: Settings, serving: ServeOptions): Promise<void> {
  const { access, standing, slots } = settings;
  const { log, draining } = serving;
  const researcher = openResearch(settings.research);
  if (role === "research")
    log.info(
      { sources: researcher.survey.sources.map(({ name }) => name), unusable: researcher.survey.unusable },
      "sources",
    );
  else if (standing.models?.[role]?.model === LOCAL_MODEL)
    await fetchLocal(access.local, (line) => log.info(line), draining);
  else if (!access.anthropic && !access.endpoint)
    log.warn("there is no ANTHROPIC_API_KEY or OPENAI_BASE_URL, so runs will pause");
  const models = modelsFor(settings, (line) => log.warn(line));
  await serveAgent(agentsWith(models, researcher)[role], slots, serving).finally(researcher.close);
}

export async function agent(context: Context): Promise<CommandResult> {
  const role = required(
    SWARM_ROLES.find((one) => one === context.operands[0]),
    "the role",
  );
  const settings = await readSettings(context);
  const { broker: access, leaseMs, logLevel = "info" } = settings;
  if (!access) throw new InputError("An agent needs a broker.", { hint: "Set NATS_URL, as in nats://127.0.0.1:4222." });
  const swarm = await import("@ideasmith/runtime/nats");

  if (context.flags.check) {
    if (!(await swarm.isHealthy(role, { access, log: pino({ level: "silent" }) }))) {
      throw new SetupError(`No ${role} on this machine answers through the broker.`);
    }
    return { exit: EXIT.done, json: { role, status: "ok" }, result: [paragraph(`The ${role} answers.`)] };
  }

  const log = pino({ level: logLevel }, pino.destination({ sync: true })).child({ role });
  const serving = { access, leaseMs, version: manifest.version, log, draining: context.signal };
  context.signal.addEventListener("abort", () => log.info("draining"));
  try {
    await (role === ORCHESTRATOR
      ? orchestrate(swarm, context, settings, serving)
      : work(swarm, role, settings, serving));
  } catch (error) {
    if (!context.signal.aborted) {
      log.fatal({ problem: messageOf(error) }, "cannot go on");
      throw error;
    }
  }
  log.info("stopped");
  return { exit: EXIT.done, json: { role, status: "stopped" } };
}
