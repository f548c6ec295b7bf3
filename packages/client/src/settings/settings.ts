import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Access, DEFAULT_LOCAL_MODEL, isOnHub } from "@ideasmith/models";
import { badField, CapOptions, ModelName, type ModelOptions, parseField } from "@ideasmith/protocol";
import { mergeModelOptions } from "@ideasmith/rubrics";
import type { BrokerAccess } from "@ideasmith/runtime";
import {
  EndpointUrl,
  type ResearchAccess,
  readServerList,
  readSettingsFile,
  type SettingsFile,
  Slots,
} from "@ideasmith/workspace";
import envPaths from "env-paths";
import { z } from "zod";
import type { Environment } from "./environment.ts";

export interface SettingsSource extends Environment {
  cwd: string;
  options: { endpoint?: string | undefined; mcpConfig?: string | undefined };
}

export interface Settings {
  file: SettingsFile;
  access: Access;
  research: ResearchAccess;
  /** What the file and the environment say of models. */
  defaultModels: ModelOptions;
  /** Set where runs live in a swarm. */
  broker: BrokerAccess | undefined;
  leaseMs: number;
  /** The cap on each new run. In an orchestrator, the most that any message may ask for. */
  cap: CapOptions;
  standingMaxUsd: number | undefined;
  slots: number;
  patienceSeconds: number;
  logLevel: string | undefined;
}

export const Usd = CapOptions.shape.maxUsd.unwrap();
export const Calls = CapOptions.shape.maxCalls.unwrap();
const GatewayUrl = EndpointUrl.refine((url) => !url.includes("?"), "must hold no query");
const LogLevel = z.enum(["silent", "error", "warn", "info", "debug"]);

function numeric(schema: z.ZodNumber): z.ZodType<number> {
  return z
    .string()
    .regex(/^\s*(\d+\.?\d*|\.\d+)\s*$/, "must be a number such as 5 or 2.50")
    .transform(Number)
    .pipe(schema);
}

const cacheOf = ({ env, cwd }: SettingsSource): string =>
  resolve(cwd, env.IDEASMITH_CACHE || envPaths("ideasmith", { suffix: "" }).cache);

/** A server list runs commands, so only an option or the environment can name one, and never a file that came with a repository. */
async function researchOf(
  source: SettingsSource,
  file: SettingsFile,
  researchesHere: boolean,
): Promise<ResearchAccess> {
  const { options, env, cwd } = source;
  if (options.mcpConfig !== undefined && !researchesHere)
    throw badField("mcpConfig", "it has no effect on a swarm, and belongs to the research agent");
  const list = researchesHere ? (options.mcpConfig ?? env.IDEASMITH_MCP_CONFIG) : undefined;
  const servers = list ? await readServerList(cwd, list, source) : undefined;
  return { settings: file.research ?? {}, servers, env, cache: join(cacheOf(source), "servers") };
}

/** The variables that OpenAI's own tools read. */
function credentialsIn(env: SettingsSource["env"]): Omit<NonNullable<Access["endpoint"]>, "url"> {
  const custom = (env.OPENAI_CUSTOM_HEADERS ?? "").split("\n").map((line) => line.split(/:(.*)/));
  const headers = [["openai-organization", env.OPENAI_ORG_ID], ["openai-project", env.OPENAI_PROJECT_ID], ...custom];
  return {
    apiKey: env.OPENAI_API_KEY?.trim() || undefined,
    headers: headers.flatMap(([name, value]): [string, string][] =>
      name && value ? [[name.trim(), value.trim()]] : [],
    ),
  };
}

function accessOf(source: SettingsSource, file: SettingsFile): Access {
  const { options, env, cwd } = source;
  const [apiKey, authToken] = [env.ANTHROPIC_API_KEY?.trim() || null, env.ANTHROPIC_AUTH_TOKEN?.trim() || null];
  const baseURL = parseField("ANTHROPIC_BASE_URL", GatewayUrl, env.ANTHROPIC_BASE_URL || undefined);
  const ambient = parseField("OPENAI_BASE_URL", EndpointUrl, env.OPENAI_BASE_URL || undefined);
  const url = parseField("endpoint", EndpointUrl, options.endpoint) ?? ambient ?? file.endpoint;
  // A settings file may come with someone else's repository, so the key goes only where the environment itself points.
  const keyed = url && ambient && new URL(url).origin === new URL(ambient).origin;
  const local = env.IDEASMITH_LOCAL_MODEL || file.localModel || DEFAULT_LOCAL_MODEL.model;
  return {
    anthropic: apiKey || authToken ? { apiKey, authToken, baseURL } : undefined,
    endpoint: url ? { url, ...(keyed ? credentialsIn(env) : { apiKey: undefined }) } : undefined,
    local: {
      model: isOnHub(local) ? local : resolve(cwd, local),
      cache: cacheOf(source),
    },
  };
}

function brokerOf({ env, options }: SettingsSource): BrokerAccess | undefined {
  if (!env.NATS_URL) return undefined;
  if (options.endpoint !== undefined)
    throw badField("endpoint", "it has no effect on a swarm", { hint: "Set OPENAI_BASE_URL for its agents instead." });
  const given = (name: string): string | undefined => env[name] || undefined;
  const file = (name: string): string | undefined => {
    const path = given(name);
    if (path && !existsSync(path)) throw badField(name, `${path} does not exist`);
    return path;
  };
  return {
    url: env.NATS_URL,
    user: given("NATS_USER"),
    password: given("NATS_PASSWORD"),
    token: given("NATS_TOKEN"),
    credsFile: file("NATS_CREDS"),
    caFile: file("NATS_CA"),
    certFile: file("NATS_CERT"),
    keyFile: file("NATS_KEY"),
  };
}

/** Options, then the environment, then the file, then the defaults. */
export async function readSettings(source: SettingsSource, researchesHere = !source.env.NATS_URL): Promise<Settings> {
  const { env, cwd } = source;
  const file = await readSettingsFile(cwd);
  const model = parseField("IDEASMITH_MODEL", ModelName, env.IDEASMITH_MODEL || undefined);
  const number = (name: string, schema: z.ZodNumber): number | undefined =>
    parseField(name, numeric(schema), env[name] || undefined);
  return {
    file,
    broker: brokerOf(source),
    leaseMs: 1000 * (number("IDEASMITH_LEASE_SECONDS", z.number().min(1).max(3600)) ?? 8),
    cap: {
      maxUsd: number("IDEASMITH_MAX_USD", Usd) ?? file.maxUsd,
      maxCalls: number("IDEASMITH_MAX_CALLS", Calls) ?? file.maxCalls,
    },
    standingMaxUsd: number("IDEASMITH_STANDING_MAX_USD", Usd),
    access: accessOf(source, file),
    research: await researchOf(source, file, researchesHere),
    defaultModels: { models: mergeModelOptions(file, { model }) },
    slots: number("IDEASMITH_SLOTS", Slots) ?? file.slots ?? 8,
    patienceSeconds: file.patienceSeconds ?? 60,
    logLevel: parseField("IDEASMITH_LOG", LogLevel, env.IDEASMITH_LOG || undefined),
  };
}
