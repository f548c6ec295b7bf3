import { accessSync, constants, existsSync } from "node:fs";
import { join } from "node:path";
import { missingDownloads, priceList } from "@ideasmith/models";
import {
  LOCAL_MODEL,
  ModelOptions,
  type Problem,
  parseFields,
  SetupError,
  SWARM_ROLES,
  toProblem,
} from "@ideasmith/protocol";
import { chooseModels, counted } from "@ideasmith/rubrics";
import { readSetup, SETTINGS_FILE, STORE_FOLDER } from "@ideasmith/workspace";
import { type ClientContext, modelsFor } from "./context.ts";
import { missingRolesError } from "./roles.ts";
import { findDefaultModel } from "./settings/default-model.ts";
import type { Settings } from "./settings/settings.ts";

export interface Check {
  name: string;
  status: "ok" | "note" | "failed";
  detail: string;
  fix?: string | undefined;
  /** For a front end that has a remedy of its own. */
  problem?: Problem;
}

const ok = (name: string, detail: string): Check => ({ name, status: "ok", detail });

function failure(name: string, error: unknown, usualFix?: string): Check {
  const problem = toProblem(error);
  return { name, status: "failed", detail: problem.message, fix: problem.hint ?? usualFix, problem };
}

const attempt = (name: string, usualFix: string, check: () => Promise<Check[]>): Promise<Check[]> =>
  check().catch((error: unknown) => [failure(name, error, usualFix)]);

function checkNode(): Check {
  const check = ok("node", `This is Node ${process.versions.node}.`);
  const isRecent = process.versions.node.localeCompare("20.20.0", "en", { numeric: true }) >= 0;
  return isRecent ? check : { ...check, status: "failed", fix: "Install Node 20.20 or newer." };
}

async function checkFolder(cwd: string): Promise<Check[]> {
  for (const folder of [cwd, join(cwd, STORE_FOLDER, "runs")].filter(existsSync)) accessSync(folder, constants.W_OK);
  return [ok("folder", "Runs and transcripts can be stored here.")];
}

async function checkModel(settings: Settings, name: string): Promise<Check[]> {
  if (name === LOCAL_MODEL && (await missingDownloads(settings.access.local)).length > 0)
    return [{ name, status: "note", detail: "It is not downloaded yet.", fix: "The first forge offers to fetch it." }];
  const fault = await modelsFor(settings, () => {}).check(name);
  if (fault) throw new SetupError(fault.problem, { code: "model-refused", model: name, hint: fault.hint });
  if (priceList(settings.file.prices)(name)) return [ok(name, "It can be reached.")];
  const detail = "It can be reached, but has no known price, so only calls are capped.";
  return [{ name, status: "note", detail, fix: `Give it one under "prices" in ${SETTINGS_FILE}.` }];
}

async function checkModels(context: ClientContext, settings: Settings, asked: ModelOptions): Promise<Check[]> {
  const model = await findDefaultModel(context, asked);
  const choices = chooseModels(model ?? LOCAL_MODEL, settings.defaultModels, context.options, asked);
  const checks = [...new Set(Object.values(choices).map((choice) => choice.model))].map((name) =>
    attempt(name, "Check the address, the network, and that the server runs.", () => checkModel(settings, name)),
  );
  const message = "There is no key and no endpoint, so a forge offers the small local model.";
  const unset: Check = { name: "models", status: "note", detail: message, problem: { code: "no-model", message } };
  return [...(model ? [] : [unset]), ...(await Promise.all(checks)).flat()];
}

/** Models and keys are the agents' own, so in a swarm it is the agents that are checked. */
async function checkSwarm(context: ClientContext): Promise<Check[]> {
  const missing = await (await context.session()).runs.missingRoles(SWARM_ROLES);
  const checkRole = (name: string): Check =>
    missing.includes(name)
      ? { ...failure(name, missingRolesError([name])), status: name === "research" ? "note" : "failed" }
      : ok(name, "It answers.");
  return [ok("broker", "It answers, and has JetStream."), ...SWARM_ROLES.map(checkRole)];
}

/** No server is started and no service is reached: that would be a query that nobody agreed to. */
async function checkSources(context: ClientContext): Promise<Check[]> {
  const { sources, unusable } = (await context.session()).research.survey;
  return [
    ok("sources", `Set up, and not tried: ${sources.map(({ name }) => name).join(", ")}.`),
    ...unusable.map(({ source, message }): Check => ({ name: source, status: "note", detail: message })),
  ];
}

export async function checkSetup(context: ClientContext, asked: ModelOptions): Promise<Check[]> {
  const rest = await attempt("settings", "Correct that setting.", async () => {
    const settings = await context.settings();
    return [
      ok("settings", "They are valid."),
      ...(await attempt("folder", "Work in a folder that you may write to.", () => checkFolder(context.cwd))),
      ...(await (settings.broker
        ? attempt("broker", "Check NATS_URL.", () => checkSwarm(context))
        : attempt("models", "Name a model.", () => checkModels(context, settings, parseFields(ModelOptions, asked))))),
      ...(await attempt("discovery", "Correct that file.", async () => [
        ok(
          "discovery",
          `Its files are valid, with ${counted((await readSetup(context.cwd)).products.length, "product")}.`,
        ),
      ])),
      ...(settings.broker ? [] : await checkSources(context)),
    ];
  });
  return [checkNode(), ...rest];
}
