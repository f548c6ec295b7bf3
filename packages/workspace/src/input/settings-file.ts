import {
  Axes,
  badFile,
  CapOptions,
  Constraints,
  describeIssues,
  Founder,
  Judging,
  Language,
  Mode,
  ModelOptions,
  Price,
} from "@ideasmith/protocol";
import { z } from "zod";
import { hasKeyInQuery } from "../privacy/secrets.ts";
import { ResearchSettings } from "./research-settings.ts";
import { readYamlFile } from "./yaml-file.ts";

export const SETTINGS_FILE = "ideasmith.yaml";

export const EndpointUrl = z
  .url({ protocol: /^https?$/, error: "must be a URL that starts with http:// or https://", abort: true })
  .refine((url) => {
    const { username, password, searchParams } = new URL(url);
    return !(username || password || hasKeyInQuery(url) || searchParams.has("code"));
  }, "must hold no user, password or key; a key belongs in OPENAI_API_KEY");

export const Slots = z.int().min(1).max(1_000);

export const SettingsFile = z
  .strictObject({
    ...ModelOptions.shape,
    ...CapOptions.shape,
    endpoint: EndpointUrl,
    localModel: z.string().min(1),
    prices: z.record(z.string(), Price),
    language: Language,
    founder: Founder,
    slots: Slots,
    patienceSeconds: z.number().min(0),
    research: ResearchSettings,
    watch: z.strictObject({ monthlyUsd: CapOptions.shape.maxUsd, monthlyCalls: CapOptions.shape.maxCalls }),
    forge: z
      .strictObject({ mode: Mode, judging: Judging, panel: z.boolean(), constraints: Constraints, axes: Axes })
      .partial(),
  })
  .partial();
export type SettingsFile = z.infer<typeof SettingsFile>;

export async function readSettingsFile(folder: string): Promise<SettingsFile> {
  const parsed = SettingsFile.safeParse(await readYamlFile(folder, SETTINGS_FILE));
  if (parsed.success) return parsed.data;
  throw badFile(SETTINGS_FILE, `${SETTINGS_FILE}: ${describeIssues(parsed.error)}.`, {
    hint: `Its settings are ${SettingsFile.keyof().options.join(", ")}. Keys come from the environment.`,
  });
}
