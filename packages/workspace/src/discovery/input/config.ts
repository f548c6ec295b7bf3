import type { Customers, Thresholds, Watched } from "@ideasmith/protocol";
import { DEFAULT_THRESHOLDS } from "@ideasmith/rubrics";
import { conforming } from "../../input/read-text.ts";
import { readYamlFile } from "../../input/yaml-file.ts";
import { CONFIG_FILE, REGISTRY_FILE } from "../places.ts";
import { type Channel, DiscoveryConfig, type Followed, type Inputs, type Product, Registry } from "./config-schema.ts";

export interface DiscoverySetup {
  config: DiscoveryConfig;
  products: Product[];
  /** Keys of the config that mean nothing to this version. */
  ignored: string[];
}

export async function readSetup(root: string): Promise<DiscoverySetup> {
  const given = await readYamlFile(root, CONFIG_FILE);
  const config = conforming(DiscoveryConfig, given, CONFIG_FILE);
  const { products } = conforming(Registry, await readYamlFile(root, REGISTRY_FILE), REGISTRY_FILE);
  return { config, products, ignored: Object.keys(given as object).filter((key) => !(key in DiscoveryConfig.shape)) };
}

export const isNamed = (name: string) => (other: { name: string }) => other.name.toLowerCase() === name.toLowerCase();

/** The top of the config holds for all. New products draw on every product's customers, but not on its rivals. */
export function inputsFor(
  { config }: DiscoverySetup,
  product: Product | undefined,
): { watching: Inputs[]; hearing: Inputs[] } {
  const own = product ? config.products.filter(isNamed(product.name)) : [];
  return { watching: [config, ...own], hearing: [config, ...(product ? own : config.products)] };
}

const ROLES = [
  [/regulat/i, "regulatory"],
  [/compet|rival/i, "rival"],
  [/depend/i, "dependency"],
] as const;

export function watchedIn({ competitors, dependencies, feeds }: Inputs): Watched[] {
  const followed =
    (role: Watched["role"]) =>
    ({ name, url, github, feed, changelog_url, pricing_url }: Followed): Watched => ({
      name,
      role,
      site: url ?? null,
      repo: github ?? null,
      feeds: feed ? [feed] : [],
      pages: [feed ? undefined : changelog_url, pricing_url].flatMap((page) => page ?? []),
    });
  const publications = feeds.map(({ url, name = new URL(url).host, type = "" }): Watched => {
    const role = ROLES.find(([words]) => words.test(type))?.[1] ?? "industry";
    return { name, role, site: null, repo: null, feeds: [url], pages: [] };
  });
  return [...competitors.map(followed("rival")), ...dependencies.map(followed("dependency")), ...publications];
}

export interface ExportPlace {
  channel: string;
  path: string;
  ofUsage: boolean;
}

export interface CustomerChannels {
  repos: Customers["repos"];
  places: ExportPlace[];
  /** Channels that are switched on, and name nothing to read. */
  sourceless: string[];
}

function channelsIn({ user_channels, analytics, revenue }: Inputs): (Channel & { ofUsage?: boolean })[] {
  const blank = { labels_include: [], labels_exclude: [] };
  const ofExports = (type: string, exports: Inputs["analytics"]): (Channel & { ofUsage: boolean })[] => {
    if (!exports || exports.enabled === false) return [];
    const { export_directory, sources = [] } = exports;
    const own =
      export_directory || (exports.enabled && sources.length === 0) ? [{ ...blank, type, export_directory }] : [];
    return [...own, ...sources].map((channel) => ({ ...channel, ofUsage: type === "analytics" }));
  };
  return [...user_channels, ...ofExports("analytics", analytics), ...ofExports("revenue", revenue)];
}

/** A product's own repository is heard unless the config says something else about GitHub. */
export function customerChannelsOf(inputs: Inputs[], ownRepos: string[]): CustomerChannels {
  const channels = inputs.flatMap(channelsIn);
  const isGitHub = ({ type }: Channel): boolean => /^github/i.test(type);
  const hearing: CustomerChannels = {
    repos: channels.some(isGitHub) ? [] : ownRepos.map((repo) => ({ repo, include: [], exclude: [] })),
    places: [],
    sourceless: [],
  };
  for (const channel of channels.filter(({ enabled }) => enabled !== false)) {
    const { type, repo, labels_include: include, labels_exclude: exclude, ofUsage = false } = channel;
    const repos = isGitHub(channel) ? (repo ? [repo] : ownRepos) : [];
    const path = channel.path ?? channel.csv_directory ?? channel.export_directory;
    const fresh = repos.filter((one) => !hearing.repos.some((known) => known.repo === one));
    if (repos.length > 0) hearing.repos.push(...fresh.map((one) => ({ repo: one, include, exclude })));
    else if (path) hearing.places.push({ channel: type, path, ofUsage });
    else hearing.sourceless.push(type);
  }
  return hearing;
}

export function thresholdsIn({ thresholds: given }: DiscoveryConfig): Thresholds {
  const { brief, registry, feature, product } = DEFAULT_THRESHOLDS;
  return {
    brief: { composite: given.brief_composite ?? brief.composite, evidence: given.brief_evidence ?? brief.evidence },
    registry: {
      composite: given.registry_composite ?? registry.composite,
      evidence: given.registry_evidence ?? registry.evidence,
    },
    feature: given.feature ?? feature,
    product: given.product ?? product,
  };
}
