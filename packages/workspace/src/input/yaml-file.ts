import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { badFile, messageOf } from "@ideasmith/protocol";
import { isObject } from "@ideasmith/rubrics";
import { parse } from "yaml";
import { readFile } from "./read-text.ts";

/** A key with nothing under it sets nothing. The key itself stays, so that a misspelt one is still named. */
function emptyAsUnset(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(emptyAsUnset).filter((item) => item !== undefined);
  if (typeof value !== "object" || value === null) return value === "" ? undefined : (value ?? undefined);
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, emptyAsUnset(inner)]));
}

export function yamlIn(text: string, name: string): unknown {
  try {
    // Text pasted from a web page has no-break spaces, which YAML would take for part of a key.
    return emptyAsUnset(parse(text.normalize().replaceAll("\u00a0", " "), { logLevel: "error", merge: true })) ?? {};
  } catch (cause) {
    throw badFile(name, `${name} is not valid YAML: ${messageOf(cause).split(":\n")[0]}.`, { cause });
  }
}

/** A file that is missing is as one that is empty. */
export async function readYamlFile(root: string, name: string): Promise<unknown> {
  return existsSync(resolve(root, name)) ? yamlIn(await readFile(root, name, 1), name) : {};
}

export function splitFrontMatter(text: string, name: string): { fields: Record<string, unknown>; body: string } {
  const [whole = "", matter = ""] = /^\s*---[ \t]*\n([\s\S]*?)\n---[ \t]*(?:\n|$)/.exec(text) ?? [];
  const fields = yamlIn(matter, `The front matter of ${name}`);
  return isObject(fields) ? { fields, body: text.slice(whole.length) } : { fields: {}, body: text };
}
