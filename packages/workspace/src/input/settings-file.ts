import { createReadStream, existsSync } from "node:fs";
import { join } from "node:path";
import {
  Axes,
  CapWishes,
  Constraints,
  describeIssues,
  InputError,
  Judging,
  Language,
  Mode,
  ModelWishes,
  messageOf,
  Price,
} from "@ideasmith/protocol";
import { parse } from "yaml";
import { z } from "zod";
import { readText } from "./read-text.ts";

export const SETTINGS_FILE = "ideasmith.yaml";

export const EndpointUrl = z
  .url({ protocol: /^https?$/, error: "must be a URL that starts with http:// or https://", abort: true })
  .refine((url) => {
    const { username, password, search } = new URL(url);
    return !(username || password || search);
  }, "must hold no user, password or query; a key belongs in OPENAI_API_KEY");

export const Slots = z.int().min(1).max(1_000);

export const SettingsFile = z
  .strictObject({
    ...ModelWishes.shape,
    ...CapWishes.shape,
    endpoint: EndpointUrl,
    localModel: z.string().min(1),
    prices: z.record(z.string(), Price),
    language: Language,
    slots: Slots,
    patienceSeconds: z.number().min(0),
    forge: z
      .strictObject({ mode: Mode, judging: Judging, panel: z.boolean(), constraints: Constraints, axes: Axes })
      .partial(),
  })
  .partial();
export type SettingsFile = z.infer<typeof SettingsFile>;

/** A key with nothing under it sets nothing. The key itself stays, so that a misspelt one is still named. */
function emptyAsUnset(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value ?? undefined;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, emptyAsUnset(inner)]));
}

function yamlOf(text: string): unknown {
  try {
    // Text pasted from a web page has no-break spaces, which YAML would take for part of a key.
    return emptyAsUnset(parse(text.replaceAll("\u00a0", " "), { logLevel: "error" })) ?? {};
  } catch (cause) {
    throw new InputError(`${SETTINGS_FILE} is not valid YAML: ${messageOf(cause).split(":\n")[0]}.`, { cause });
  }
}

export async function readSettingsFile(folder: string): Promise<SettingsFile> {
  const path = join(folder, SETTINGS_FILE);
  if (!existsSync(path)) return {};
  const limit = { bytes: 1e6, exceeded: "is larger than 1 MB, the limit" };
  const parsed = SettingsFile.safeParse(yamlOf(await readText(createReadStream(path), SETTINGS_FILE, limit)));
  if (parsed.success) return parsed.data;
  throw new InputError(`${SETTINGS_FILE}: ${describeIssues(parsed.error)}.`, {
    hint: `Its settings are ${SettingsFile.keyof().options.join(", ")}. Keys come from the environment.`,
  });
}
