import { statSync } from "node:fs";
import { join } from "node:path";
import { badFile } from "@ideasmith/protocol";
import { readFile, SECRET_NAME } from "@ideasmith/workspace";
// Node 20's own parser loses the variable after an indented comment or a line of spaces.
import { parse } from "dotenv";
import { useProxy } from "./proxy.ts";

export type Env = Record<string, string | undefined>;

export interface Environment {
  env: Env;
  /** The names whose values came from `.env`. */
  fromDotenv: ReadonlySet<string>;
}

/** Each address, and the keys that are sent to it. A proxy sees what is not encrypted, and some MCP servers do not tunnel. */
const KEYS_SENT_TO: [address: RegExp, keys: RegExp][] = [
  [/^ANTHROPIC_BASE_URL$/, /^ANTHROPIC_(API_KEY|AUTH_TOKEN|CUSTOM_HEADERS)$/],
  [/^OPENAI_BASE_URL$/, /^OPENAI_(API_KEY|CUSTOM_HEADERS|ORG_ID|PROJECT_ID)$/],
  [/^GITHUB_(API|GRAPHQL)_URL$/, /^(GITHUB|GH)_TOKEN$/],
  [/^PERPLEXITY_BASE_URL$/, /^PERPLEXITY_API_KEY$/],
  [/^CONTEXT7_API_URL$/, /^CONTEXT7_API_KEY$/],
  [/^NATS_(URL|CA)$/, /^NATS_(PASSWORD|TOKEN|CREDS|KEY)$/],
  [/^HTTPS_PROXY$/, /^TAVILY_API_KEY$/],
  [/^HTTP_PROXY$/, SECRET_NAME],
  [/^HTTP_PROXY$/, /^IDEASMITH_(PRIVATE_URLS|WEBHOOK_URL)$/],
];

/** These choose code that is run or trusted, and a `.env` may have come with someone else's repository. */
const OURS_NOT_FROM_DOTENV = /^(IDEASMITH_(MCP_CONFIG|CACHE)|HF_ENDPOINT)$/;
const OTHERS_NOT_FROM_DOTENV = /^(NODE|NPM)_(?!.*(TOKEN|KEY)$)/;

/** Libraries look for these in the process's own environment. */
const READ_BY_LIBRARIES = /^((HTTPS?|NO)_PROXY|HF_TOKEN|ANTHROPIC_CUSTOM_HEADERS)$/;

function refuseRedirects(file: Env, real: Env): void {
  for (const [address, keys] of KEYS_SENT_TO) {
    const name = Object.keys(file).find((one) => file[one] && address.test(one.toUpperCase()));
    const key = Object.keys(real).find((one) => real[one] && keys.test(one));
    if (!name || !key) continue;
    throw badFile(".env", `.env sets ${name}, and ${key} from your environment would be sent there.`, {
      hint: `If you mean that, set both in one place. If not, take ${name} out of .env, or set it to nothing in your environment.`,
    });
  }
}

/** The process's environment, and under it the `.env` of the working folder. */
async function readEnvironment(cwd: string, real: Env, say: (line: string) => void): Promise<Environment> {
  // Python's virtual environments are often folders of that name.
  const found = statSync(join(cwd, ".env"), { throwIfNoEntry: false });
  if (!found || found.isDirectory()) return { env: real, fromDotenv: new Set() };

  const inRealEnv = new Set(Object.keys(real).map((name) => name.toUpperCase()));
  const file: Env = {};
  for (const [name, value] of Object.entries(parse(await readFile(cwd, ".env", 1)))) {
    const upper = name.toUpperCase();
    if (inRealEnv.has(upper) || OTHERS_NOT_FROM_DOTENV.test(upper)) continue;
    if (OURS_NOT_FROM_DOTENV.test(upper))
      say(`${name} is not taken from .env, as it chooses code to run. Set it in your environment.`);
    else file[name] = value;
  }
  refuseRedirects(file, real);
  for (const [name, value] of Object.entries(file)) if (READ_BY_LIBRARIES.test(name.toUpperCase())) real[name] = value;
  return { env: { ...file, ...real }, fromDotenv: new Set(Object.keys(file)) };
}

/** Reads the environment, and puts the proxy that it names in place. */
export async function loadEnvironment(cwd: string, real: Env, say: (line: string) => void): Promise<Environment> {
  const environment = await readEnvironment(cwd, real, say);
  await useProxy(real, environment.env);
  return environment;
}
