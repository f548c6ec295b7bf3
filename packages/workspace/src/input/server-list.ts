import { badFile } from "@ideasmith/protocol";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { z } from "zod";
import { SECRET_NAME } from "../privacy/secrets.ts";
import { conforming, readFile } from "./read-text.ts";

export type ServerEntry =
  | { command: string; args: string[]; env: Record<string, string>; cwd: string }
  | { url: string; headers: Record<string, string> };

export interface ServerList {
  entries: Record<string, ServerEntry>;
  /** By name, why an entry cannot be used. */
  unusable: Record<string, string>;
}

interface Variables {
  env: Record<string, string | undefined>;
  /** The names whose values came from a `.env` file. */
  fromDotenv: ReadonlySet<string>;
}

const Values = z.record(z.string(), z.coerce.string()).default({});
const Entry = z.object({
  type: z.string().optional(),
  disabled: z.boolean().optional(),
  command: z.string().optional(),
  args: z.array(z.coerce.string()).default([]),
  env: Values,
  url: z.string().optional(),
  headers: Values,
});
const Entries = z.record(z.string(), Entry).optional();
const File = z.object({ mcpServers: Entries, servers: Entries });

const VARIABLE = /\$\{(?:env:)?([^}]+?)(?::-([^}]*))?\}/g;

/** Gives the entry with its variables filled in, or else why it cannot be used. */
function entryOf(entry: z.infer<typeof Entry>, root: string, { env, fromDotenv }: Variables): ServerEntry | string {
  const variables: typeof env = { ...env, workspaceFolder: root };
  const [used, unset] = [new Set<string>(), new Set<string>()];
  const filled = (text: string): string =>
    text.replace(VARIABLE, (_, name: string, fallback?: string) => {
      const value = variables[name] || fallback;
      if (variables[name]) used.add(name);
      if (value === undefined) unset.add(name);
      return value ?? "";
    });
  const allFilled = (values: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [key, filled(value)]));

  if (entry.disabled) return "It is disabled in the server list.";
  if (entry.type === "sse") return "It uses the old SSE transport. Give its streamable HTTP address instead.";
  const server: ServerEntry = entry.command
    ? { command: filled(entry.command), args: entry.args.map(filled), env: allFilled(entry.env), cwd: root }
    : { url: filled(entry.url ?? ""), headers: allFilled(entry.headers) };
  const input = [...unset].find((name) => name.startsWith("input:"));
  if (input) return `Only VS Code can ask for \${${input}}. Write \${env:NAME} in its place, and set NAME.`;
  const [keys, others] = [true, false].map((isKey) => [...used].filter((name) => SECRET_NAME.test(name) === isKey));
  const [key, setting] = [keys?.find((name) => !fromDotenv.has(name)), others?.find((name) => fromDotenv.has(name))];
  if (key && setting)
    return `${setting} comes from .env, and could send ${key} from your environment elsewhere. Set both in one place.`;
  if (unset.size > 0) return `It is not configured: ${[...unset].join(", ")} is not set.`;
  return "command" in server || (/^https?:/.test(server.url) && URL.canParse(server.url))
    ? server
    : "It has neither a command nor an http or https url.";
}

/** Reads an `.mcp.json`, a `.cursor/mcp.json` or a `.vscode/mcp.json`. */
export async function readServerList(root: string, name: string, variables: Variables): Promise<ServerList> {
  const text = await readFile(root, name, 1);
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split("\n").length;
    throw badFile(name, `${name} is not valid JSON: ${printParseErrorCode(first.error)} in line ${line}.`);
  }
  const { mcpServers, servers } = conforming(File, value, name);
  if (!mcpServers && !servers) throw badFile(name, `${name} has neither "mcpServers" nor "servers".`);

  const list: ServerList = { entries: {}, unusable: {} };
  for (const [key, given] of Object.entries({ ...servers, ...mcpServers })) {
    const entry = entryOf(given, root, variables);
    if (typeof entry === "string") list.unusable[key] = entry;
    else list.entries[key] = entry;
  }
  return list;
}
