import { accessSync, constants, existsSync } from "node:fs";
import { missingDownloads, priceList } from "@ideasmith/models";
import { InputError, LOCAL_MODEL, messageOf, SetupError, SWARM_ROLES } from "@ideasmith/protocol";
import { list } from "@ideasmith/reports";
import { openResearch } from "@ideasmith/research-agent";
import { chooseModels, counted } from "@ideasmith/rubrics";
import { readSetup, SETTINGS_FILE } from "@ideasmith/workspace";
import { type CommandResult, EXIT } from "../command-result.ts";
import type { Context } from "../context.ts";
import { defaultModelOf } from "../default-model.ts";
import { checkJudge } from "../judge-check.ts";
import { missingRolesError } from "../roles.ts";
import { inSession, modelsFor } from "../session.ts";
import { readSettings, type Settings } from "../settings.ts";

interface Check {
  name: string;
  status: "ok" | "note" | "failed";
  detail: string;
  fix?: string | undefined;
}

function failure(name: string, error: unknown, usualFix: string): Check {
  return {
    name,
    status: "failed",
    detail: messageOf(error),
    fix: (error instanceof SetupError && error.hint) || usualFix,
  };
}

function checkNode(): Check {
  const detail = `This is Node ${process.versions.node}.`;
  const recent = process.versions.node.localeCompare("20.20.0", "en", { numeric: true }) >= 0;
  return recent
    ? { name: "node", status: "ok", detail }
    : { name: "node", status: "failed", detail, fix: "Install Node 20.20 or newer." };
}

function checkFolder({ cwd }: Context, { runsFolder }: Settings): Check {
  try {
    for (const folder of [cwd, runsFolder].filter(existsSync)) accessSync(folder, constants.W_OK);
    return { name: "folder", status: "ok", detail: "Runs and transcripts can be stored here." };
  } catch (error) {
    return failure("folder", error, "Work in a folder that you may write to.");
  }
}

async function checkModel(settings: Settings, name: string): Promise<Check> {
  try {
    if (name === LOCAL_MODEL && (await missingDownloads(settings.access.local)).length > 0) {
      return { name, status: "note", detail: "It is not downloaded yet.", fix: "The first forge offers to fetch it." };
    }
    const fault = await modelsFor(settings, () => {}).check(name);
    if (fault) throw new SetupError(fault.problem, fault);
    if (priceList(settings.file.prices)(name)) return { name, status: "ok", detail: "It can be reached." };
    const fix = `Give it one under "prices" in ${SETTINGS_FILE}.`;
    return {
      name,
      status: "note",
      detail: "It can be reached, but has no known price, so only calls are capped.",
      fix,
    };
  } catch (error) {
    return failure(name, error, "Check the address, the network, and that the server runs.");
  }
}

const NO_MODEL: Check = {
  name: "models",
  status: "note",
  detail: "There is no key and no endpoint, so a forge offers the small local model.",
  fix: "For results worth acting on, set ANTHROPIC_API_KEY or give --endpoint URL.",
};

async function checkModels(context: Context, settings: Settings): Promise<Check[]> {
  const { model, forWantOfAnother } = await defaultModelOf(context, settings);
  const names = new Set(
    Object.values(chooseModels(model, settings.standing, settings.asked)).map(({ model }) => model),
  );
  const checks = await Promise.all([...names].map((name) => checkModel(settings, name)));
  return forWantOfAnother ? [NO_MODEL, ...checks] : checks;
}

/** Models and keys are the agents' own, so in a swarm it is the agents that are checked. */
async function checkSwarm(context: Context, settings: Settings): Promise<Check[]> {
  const missing = await inSession(context, settings, ({ client }) => client.missingRoles(SWARM_ROLES));
  const checkRole = (name: string): Check =>
    missing.includes(name)
      ? { ...failure(name, missingRolesError([name]), ""), status: name === "research" ? "note" : "failed" }
      : { name, status: "ok", detail: "It answers." };
  return [{ name: "broker", status: "ok", detail: "It answers, and has JetStream." }, ...SWARM_ROLES.map(checkRole)];
}

/** No server is started and no service is reached: that would be a query that nobody agreed to. */
async function checkDiscovery({ cwd }: Context, { research, broker }: Settings): Promise<Check[]> {
  const { sources, unusable } = openResearch(research).survey;
  const ofSources: Check[] = [
    { name: "sources", status: "ok", detail: `Set up, and not tried: ${sources.map(({ name }) => name).join(", ")}.` },
    ...unusable.map(({ source, message }): Check => ({ name: source, status: "note", detail: message })),
  ];
  const files = await readSetup(cwd).then(
    ({ products }): Check => ({
      name: "discovery",
      status: "ok",
      detail: `Its files are valid, with ${counted(products.length, "product")}.`,
    }),
    (error: unknown) => failure("discovery", error, "Correct that file."),
  );
  return [files, ...(broker ? [] : ofSources)];
}

async function checkSetUp(context: Context): Promise<Check[]> {
  const settings = await readSettings(context);
  const workers = await (settings.broker
    ? checkSwarm(context, settings).catch((error: unknown) => [failure("broker", error, "Check NATS_URL.")])
    : checkModels(context, settings).catch((error: unknown) => [failure("models", error, "Name one with --model.")]));
  return [
    { name: "settings", status: "ok", detail: "They are valid." },
    checkFolder(context, settings),
    ...workers,
    ...(await checkDiscovery(context, settings)),
  ];
}

export async function doctor(context: Context): Promise<CommandResult> {
  const { judge, estimate, maxUsd, maxCalls, detach } = context.flags;
  if (judge) return checkJudge(context);
  if (estimate ?? maxUsd ?? maxCalls ?? detach)
    throw new InputError("Without --judge, doctor spends nothing and is no run.");
  const rest = await checkSetUp(context).catch((error: unknown) => [
    failure("settings", error, "Correct that setting."),
  ]);
  const checks = [checkNode(), ...rest];
  const ok = checks.every(({ status }) => status !== "failed");
  const lines = checks.map(({ name, status, detail, fix }) => ({
    label: `[${status}] ${name}`,
    text: fix ? `${detail}\n${fix}` : detail,
  }));
  return { exit: ok ? EXIT.done : EXIT.failed, json: { ok, checks }, result: [list(lines)] };
}
