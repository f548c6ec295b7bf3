import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Access, DEFAULT_LOCAL_MODEL, isOnHub } from "@ideasmith/models";
import {
  CapOptions,
  describeIssues,
  InputError,
  ModelName,
  type ModelOptions,
  type RunOptions,
} from "@ideasmith/protocol";
import type { ResearchAccess } from "@ideasmith/research-agent";
import { mergeModelOptions } from "@ideasmith/rubrics";
import type { BrokerAccess } from "@ideasmith/runtime/nats";
import {
  EndpointUrl,
  readServerList,
  readSettingsFile,
  type SettingsFile,
  Slots,
  STORE_FOLDER,
} from "@ideasmith/workspace";
import envPaths from "env-paths";
import { z } from "zod";
import type { Context } from "./context.ts";

export interface Settings {
  file: SettingsFile;
  access: Access;
  research: ResearchAccess;
  /** What the file and the environment say of models. */
  standing: ModelOptions;
  /** What the flags say of models and the cap. Only these change a run that has begun. */
  asked: RunOptions;
  /** Set where runs live in a swarm. */
  broker: BrokerAccess | undefined;
  leaseMs: number;
  /** The cap on each new run. In an orchestrator, the most that any message may ask for. */
  cap: CapOptions;
  standingMaxUsd: number | undefined;
  slots: number;
  patienceSeconds: number;
  logLevel: string | undefined;
  runsFolder: string;
}

export const Usd = CapOptions.shape.maxUsd.unwrap();
export const Calls = CapOptions.shape.maxCalls.unwrap();
const GatewayUrl = EndpointUrl.refine((url) => !url.includes("?"), "must hold no query");
const LogLevel = z.enum(["silent", "error", "warn", "info", "debug"]);

/** A flag's or a variable's value, or a refusal that names it. */
export function checked<Value>(name: string, schema: z.ZodType<Value>, given: unknown): Value | undefined {
  if (given === undefined) return undefined;
  const parsed = schema.safeParse(given);
  if (!parsed.success) throw new InputError(`${name}: ${describeIssues(parsed.error)}.`);
  return parsed.data;
}

export function numeric(schema: z.ZodNumber): z.ZodType<number> {
  return z
    .string()
    .regex(/^\s*(\d+\.?\d*|\.\d+)\s*$/, "must be a number such as 5 or 2.50")
    .transform(Number)
    .pipe(schema);
}

const cacheOf = ({ env, cwd }: Context): string =>
  resolve(cwd, env.IDEASMITH_CACHE || envPaths("ideasmith", { suffix: "" }).cache);

/** A server list runs commands, so only a flag or the environment can name one, and never a file that came with a repository. */
async function researchOf(context: Context, file: SettingsFile): Promise<ResearchAccess> {
  const { command, operands, flags, env, cwd } = context;
  const researchesHere = command === "agent" ? operands[0] === "research" : !env.NATS_URL;
  if (flags.mcpConfig !== undefined && !researchesHere) {
    throw new InputError("--mcp-config has no effect on a swarm: it belongs to the research agent.", {
      hint: "Start that with: ideasmith agent research --mcp-config FILE",
    });
  }
  const list = researchesHere ? (flags.mcpConfig ?? env.IDEASMITH_MCP_CONFIG) : undefined;
  const servers = list ? await readServerList(cwd, list, context) : undefined;
  return { settings: file.research ?? {}, servers, env, cache: join(cacheOf(context), "servers") };
}

/** The variables that OpenAI's own tools read. */
function credentialsIn(env: Context["env"]): Omit<NonNullable<Access["endpoint"]>, "url"> {
  const custom = (env.OPENAI_CUSTOM_HEADERS ?? "").split("\n").map((line) => line.split(/:(.*)/));
  const headers = [["openai-organization", env.OPENAI_ORG_ID], ["openai-project", env.OPENAI_PROJECT_ID], ...custom];
  return {
    apiKey: env.OPENAI_API_KEY?.trim() || undefined,
    headers: headers.flatMap(([name, value]): [string, string][] =>
      name && value ? [[name.trim(), value.trim()]] : [],
    ),
  };
}

function accessOf(context: Context, file: SettingsFile): Access {
  const { flags, env, cwd } = context;
  const [apiKey, authToken] = [env.ANTHROPIC_API_KEY?.trim() || null, env.ANTHROPIC_AUTH_TOKEN?.trim() || null];
  const baseURL = checked("ANTHROPIC_BASE_URL", GatewayUrl, env.ANTHROPIC_BASE_URL || undefined);
  const ambient = checked("OPENAI_BASE_URL", EndpointUrl, env.OPENAI_BASE_URL || undefined);
  const url = checked("--endpoint", EndpointUrl, flags.endpoint) ?? ambient ?? file.endpoint;
  // A settings file may come with someone else's repository, so the key goes only where the environment itself points.
  const keyed = url && ambient && new URL(url).origin === new URL(ambient).origin;
  const local = env.IDEASMITH_LOCAL_MODEL || file.localModel || DEFAULT_LOCAL_MODEL.model;
  return {
    anthropic: apiKey || authToken ? { apiKey, authToken, baseURL } : undefined,
    endpoint: url ? { url, ...(keyed ? credentialsIn(env) : { apiKey: undefined }) } : undefined,
    local: {
      model: isOnHub(local) ? local : resolve(cwd, local),
      cache: cacheOf(context),
    },
  };
}

function brokerOf({ env, flags }: Context): BrokerAccess | undefined {
  if (!env.NATS_URL) return undefined;
  if (flags.endpoint !== undefined) {
    throw new InputError("--endpoint has no effect on a swarm.", {
      hint: "Set OPENAI_BASE_URL for its agents instead.",
    });
  }
  const given = (name: string): string | undefined => env[name] || undefined;
  const file = (name: string): string | undefined => {
    const path = given(name);
    if (path && !existsSync(path)) throw new InputError(`${name}: ${path} does not exist.`);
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

/** Flags, then the environment, then the file, then the defaults. */
export async function readSettings(context: Context): Promise<Settings> {
  const { flags, env, cwd } = context;
  const file = await readSettingsFile(cwd);
  const model = checked("IDEASMITH_MODEL", ModelName, env.IDEASMITH_MODEL || undefined);
  const evaluator = checked("--evaluator-model", ModelName, flags.evaluatorModel);
  const number = (name: string, schema: z.ZodNumber): number | undefined =>
    checked(name, numeric(schema), env[name] || undefined);
  return {
    file,
    broker: brokerOf(context),
    leaseMs: 1000 * (number("IDEASMITH_LEASE_SECONDS", z.number().min(1).max(3600)) ?? 8),
    cap: {
      maxUsd: number("IDEASMITH_MAX_USD", Usd) ?? file.maxUsd,
      maxCalls: number("IDEASMITH_MAX_CALLS", Calls) ?? file.maxCalls,
    },
    standingMaxUsd: number("IDEASMITH_STANDING_MAX_USD", Usd),
    access: accessOf(context, file),
    research: await researchOf(context, file),
    standing: { models: mergeModelOptions(file, { model }) },
    asked: {
      model: checked("--model", ModelName, flags.model),
      judgeModel: checked("--judge-model", ModelName, flags.judgeModel),
      models: evaluator === undefined ? undefined : { evaluator: { model: evaluator } },
      maxUsd: checked("--max-usd", numeric(Usd), flags.maxUsd),
      maxCalls: checked("--max-calls", numeric(Calls), flags.maxCalls),
    },
    slots: number("IDEASMITH_SLOTS", Slots) ?? file.slots ?? 8,
    patienceSeconds: file.patienceSeconds ?? 60,
    logLevel: checked("IDEASMITH_LOG", LogLevel, env.IDEASMITH_LOG || undefined),
    runsFolder: join(cwd, STORE_FOLDER, "runs"),
  };
}

/** The cap for a run that has none yet: from the flags, or else from the settings. */
export const firstCap = ({ asked, cap }: Settings): CapOptions => ({
  maxUsd: asked.maxUsd ?? cap.maxUsd,
  maxCalls: asked.maxCalls ?? cap.maxCalls,
});
