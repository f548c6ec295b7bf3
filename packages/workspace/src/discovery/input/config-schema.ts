import { Repository, Share, WebAddress } from "@ideasmith/protocol";
import { z } from "zod";
import { hasKeyInQuery } from "../../privacy/secrets.ts";

/** YAML 1.2 reads these as words, but people mean them as 1.1 did. */
const Switch = z.union([z.boolean(), z.stringbool()], "must be true or false").optional();
const Text = z.union([z.string(), z.number()], "must be text").transform(String);

function linesIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(linesIn);
  if (typeof value !== "object" || value === null) return value === undefined ? [] : [String(value)];
  return Object.entries(value).flatMap(([key, inner]) =>
    inner === undefined ? [] : `${key}: ${linesIn(inner).join(", ")}`,
  );
}

/** One line, a list, or a map. */
const Lines = z.unknown().optional().transform(linesIn);

const listOf = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z.preprocess((value) => [value ?? []].flat(), z.array(item));

/** `owner/name`, or the repository's address. */
export const Repo = Text.transform((text) =>
  text
    .trim()
    .replace(/^(?:https?:\/\/|git@)?(?:www\.)?github\.com[/:]/, "")
    .replace(/(\.git)?\/?$/, ""),
).pipe(Repository);

const Address = Text.transform((text) =>
  /^[\w-]+(\.[\w-]+)*\.[a-z]{2,}(\/|$)/i.test(text) ? `https://${text}` : text,
).pipe(WebAddress.refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), "must hold no user or password"));

/** It is stored with the run, and cited. */
const Watched = Address.refine(
  (url) => !hasKeyInQuery(url),
  "must hold no key; give it here without one, and the whole address in the variable IDEASMITH_PRIVATE_URLS",
);

const named = <Shape>(key: string, shape: z.ZodType<Shape>): z.ZodType<Shape> =>
  z.preprocess((value) => (typeof value === "string" ? { [key]: value } : value), shape);

const Followed = named(
  "name",
  z.object({
    name: Text,
    url: Watched.optional(),
    github: Repo.optional(),
    pricing_url: Watched.optional(),
    changelog_url: Watched.optional(),
    feed: Watched.optional(),
  }),
);
export type Followed = z.infer<typeof Followed>;

const Feed = named("url", z.object({ url: Watched, name: Text.optional(), type: Text.optional() }));

const Channel = z.object({
  type: Text,
  enabled: Switch,
  repo: Repo.optional(),
  labels_include: Lines,
  labels_exclude: Lines,
  path: Text.optional(),
  csv_directory: Text.optional(),
  export_directory: Text.optional(),
});
export type Channel = z.infer<typeof Channel>;

/** A list of channels with their types, or a map from type to channel. */
const Channels = z.preprocess((value) => {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value ?? [];
  return Object.entries(value).flatMap(([type, channel]) =>
    [channel ?? []].flat().map((one: unknown) => (typeof one === "object" ? { type, ...one } : { type, enabled: one })),
  );
}, z.array(Channel));

const Exports = z
  .object({ enabled: Switch, export_directory: Text.optional(), sources: Channels.optional() })
  .optional();

const Inputs = z.object({
  competitors: listOf(Followed),
  dependencies: listOf(Followed),
  feeds: listOf(Feed),
  user_channels: Channels,
  analytics: Exports,
  revenue: Exports,
});
export type Inputs = z.infer<typeof Inputs>;

const Threshold = z.preprocess((value) => (typeof value === "string" ? Number(value.replace(",", ".")) : value), Share);

const Columns = z.object({ text: Text, author: Text, date: Text, amount: Text, metric: Text }).partial();

export const DiscoveryConfig = Inputs.extend({
  focus_areas: Lines,
  themes: Lines,
  constraints: Lines,
  products: listOf(named("name", Inputs.extend({ name: Text }))),
  columns: Columns.default({}),
  date_order: z.enum(["day-first", "month-first"]).optional(),
  schedule: z.unknown().optional(),
  thresholds: z
    .object({
      brief_composite: Threshold,
      brief_evidence: Threshold,
      registry_composite: Threshold,
      registry_evidence: Threshold,
      feature: Threshold,
      product: Threshold,
    })
    .partial()
    .default({}),
  notification: named(
    "channel",
    z.object({ channel: Text.optional(), repo: Repo.optional(), webhook_url: Address.optional() }),
  ).default({}),
});
export type DiscoveryConfig = z.infer<typeof DiscoveryConfig>;

export const Registry = z.object({
  products: listOf(z.object({ name: Text, path: Text.default("."), repo: Repo.optional() })),
});
export type Product = z.infer<typeof Registry>["products"][number];
