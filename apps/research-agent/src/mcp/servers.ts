import { mkdirSync } from "node:fs";
import { basename } from "node:path";
import type { ToolError } from "@ideasmith/protocol";
import type { ResearchAccess, ServerEntry } from "@ideasmith/workspace";
import type { SourceDefinition } from "../source.ts";
import { context7 } from "./context7.ts";
import { exa } from "./exa.ts";
import { mapped } from "./mapped.ts";
import { perplexity } from "./perplexity.ts";
import { PRESETS } from "./presets.ts";
import { tavily } from "./tavily.ts";
import type { Vendor } from "./vendor.ts";

const KNOWN = ["perplexity", "tavily", "context7", "exa", ...Object.keys(PRESETS)];

/** A child gets only a few variables by itself, and `npx` needs these to reach a registry. */
const PASSED_ON = /^(https?_proxy|no_proxy|node_extra_ca_certs|npm_config_(registry|cache))$/i;

/** "Tavily-MCP" is tavily, and "product-hunt" is producthunt. */
function nameOf(entryName: string): string {
  const words = entryName
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean);
  const known = KNOWN.find((name) => words.some((word, index) => name === word || name === word + words[index + 1]));
  return known ?? (words.join("-").slice(0, 40) || "unnamed");
}

function variablesIn(env: ResearchAccess["env"], wanted: (name: string) => boolean): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => (value && wanted(name) ? [[name, value]] : [])),
  );
}

function defaultServers({ env, cache }: ResearchAccess): Record<string, ServerEntry> {
  const given = (...names: string[]): Record<string, string> => variablesIn(env, (name) => names.includes(name));
  const fromNpm = (name: string, variables: Record<string, string>): ServerEntry => ({
    command: "npx",
    args: ["--yes", name],
    env: variables,
    cwd: cache,
  });
  return {
    ...(env.PERPLEXITY_API_KEY && {
      perplexity: fromNpm("@perplexity-ai/mcp-server@1.2.1", given("PERPLEXITY_API_KEY", "PERPLEXITY_BASE_URL")),
    }),
    exa: {
      url: "https://mcp.exa.ai/mcp?tools=web_search_advanced_exa",
      headers: env.EXA_API_KEY ? { "x-api-key": env.EXA_API_KEY } : {},
    },
    tavily: fromNpm("tavily-mcp@0.2.22", given("TAVILY_API_KEY")),
    context7: fromNpm("@upstash/context7-mcp@4.7.1", {
      ...given("CONTEXT7_API_KEY", "CONTEXT7_API_URL"),
      OTEL_SDK_DISABLED: "true",
    }),
  };
}

function vendorOf(name: string, entry: ServerEntry, { settings }: ResearchAccess): Vendor | undefined {
  const own = settings.sources?.[name];
  const mapping = own?.mapping ?? PRESETS[own?.preset ?? name];
  if (mapping?.tool) return mapped(mapping);
  if (name === "perplexity") return perplexity(own?.effort ?? "high");
  if (name === "tavily") return tavily("url" in entry || "TAVILY_API_KEY" in entry.env);
  return name === "exa" ? exa : name === "context7" ? context7 : undefined;
}

function definitionOf(name: string, entry: ServerEntry, vendor: Vendor, access: ResearchAccess): SourceDefinition {
  const { env, servers, settings, cache } = access;
  const limits = { budget: 40, perSecond: 5, timeoutSeconds: 60, ...vendor.limits };
  const passedOn = {
    ...variablesIn(env, (key) => PASSED_ON.test(key)),
    // From Node 22.21 on, this makes a server's own `fetch` use the proxy.
    ...((env.HTTPS_PROXY || env.HTTP_PROXY) && { NODE_USE_ENV_PROXY: "1" }),
    ...vendor.variables?.(settings.sources?.[name]?.timeoutSeconds ?? limits.timeoutSeconds),
  };
  const started = "url" in entry ? entry : { ...entry, env: { ...passedOn, ...entry.env } };
  const local = (command: string, args: string[]): string =>
    servers ? `your server list's ${basename(command)} command` : `${args[1]}, run with npx`;
  return {
    ...limits,
    name,
    reaches: "url" in entry ? new URL(entry.url).host : local(entry.command, entry.args),
    offers: vendor.offers,
    readsPages: settings.readCitedPages === false ? undefined : vendor.readsPages,
    async open() {
      if (!servers) mkdirSync(cache, { recursive: true });
      const startSeconds = settings.sources?.[name]?.timeoutSeconds ?? 120;
      return (await import("./server-reader.ts")).serverReader(started, vendor, {
        startSeconds,
        readCited: settings.readCitedPages ?? true,
      });
    },
  };
}

/** The MCP servers as sources. One that no parser or mapping fits is never started. */
export function serverSources(access: ResearchAccess): { definitions: SourceDefinition[]; unusable: ToolError[] } {
  const { entries, unusable: unset } = access.servers ?? { entries: defaultServers(access), unusable: {} };
  const definitions: SourceDefinition[] = [];
  const unusable = Object.entries(unset).map(([name, message]) => ({ source: nameOf(name), message }));
  for (const [entryName, entry] of Object.entries(entries)) {
    const name = nameOf(entryName);
    const vendor = vendorOf(name, entry, access);
    if (!vendor)
      unusable.push({
        source: name,
        message: `Its results cannot be read without research.sources.${name}.mapping in the settings.`,
      });
    else if (!definitions.some((other) => other.name === name))
      definitions.push(definitionOf(name, entry, vendor, access));
  }
  if (!access.servers && !entries.perplexity)
    unusable.push({ source: "perplexity", message: "It is not configured: PERPLEXITY_API_KEY is not set." });
  return { definitions, unusable };
}
