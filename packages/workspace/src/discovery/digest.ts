import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import {
  badFile,
  type DiscoveredIdea,
  type DiscoveryMode,
  type EarlierIdea,
  InputError,
  Pitch,
  type Scope,
  type WorkspaceDigest,
} from "@ideasmith/protocol";
import { cutTo, dayOf, didYouMean, distinct, gistOf, MOST_RESCORED, marksOf, oneLine } from "@ideasmith/rubrics";
import { digestOf } from "../history/history.ts";
import { HISTORY_FILE } from "../history/history-file.ts";
import { isFolder } from "../input/is-folder.ts";
import { readHistory } from "../jobs.ts";
import type { PrivacyGate } from "../privacy/gate.ts";
import {
  customerChannelsOf,
  type DiscoverySetup,
  inputsFor,
  isNamed,
  thresholdsIn,
  watchedIn,
} from "./input/config.ts";
import type { Product } from "./input/config-schema.ts";
import { readProfile } from "./input/profile.ts";
import { gitHubRepoOf } from "./input/repository.ts";
import { Exports } from "./input/signals.ts";
import { CACHE_FILE, CONFIG_FILE, REGISTRY_FILE } from "./places.ts";
import { readCache, reusableIn } from "./research-cache.ts";

export interface DigestOptions {
  mode: DiscoveryMode | undefined;
  /** A name in the registry, or a folder. */
  product: string | undefined;
  focus: string[];
  refresh: boolean;
  /** Whatever else would make earlier research a poor stand-in: the sources and the language. */
  conditions: unknown;
}

const MOST_PRODUCTS = 20;

function productNamed(root: string, products: Product[], given: string): Product {
  const folder = resolve(root, given);
  const listed = products.find(isNamed(given)) ?? products.find(({ path }) => resolve(root, path) === folder);
  if (listed) return listed;
  if (isFolder(folder)) return { name: basename(folder), path: given, repo: gitHubRepoOf(folder) };
  const names = products.map(({ name }) => name);
  const hint = didYouMean(given, names) ?? 'The product "." is the current folder.';
  throw new InputError(`The product "${given}" is neither in ${REGISTRY_FILE} nor a folder.`, {
    code: "unknown-product",
    name: given,
    hint,
  });
}

/** Keeps only what a discovery needs, as a long history is large. */
function earlierIdeas(root: string, notes: string[]): { ideas: DiscoveredIdea[]; slugs: string[] } {
  const history = readHistory(root);
  notes.push(...history.damage);
  const slugs = [...history.ideas.values()].flatMap(({ slug, discovered }) => (discovered ? [] : slug));
  return { ideas: history.discovered(), slugs };
}

const isWaiting = ({ status, route }: DiscoveredIdea): boolean => status === "proposed" && route !== "brief";

function earlierOf(idea: DiscoveredIdea, due: boolean): EarlierIdea {
  const { slug, title, status, route, composite, segment, support } = idea;
  const marks = marksOf(support.flatMap(({ sources }) => sources));
  const known = {
    slug,
    title,
    gist: gistOf(idea),
    status,
    route,
    composite,
    evidence: idea.scores.evidenceStrength,
    marks,
  };
  return due
    ? { ...known, due: { pitch: Pitch.parse(idea), segment, claims: support.slice(0, 8).map(({ claim }) => claim) } }
    : known;
}

/** Reads all that a discovery needs of the user's files. No raw export is in it. */
export async function digestWorkspace(
  gate: PrivacyGate,
  setup: DiscoverySetup,
  asked: DigestOptions,
  now = new Date(),
): Promise<WorkspaceDigest> {
  const { root } = gate;
  const { config } = setup;
  const notes: string[] = [];
  const products =
    asked.product === undefined
      ? distinct(setup.products, ({ name }) => name.toLowerCase())
      : [productNamed(root, setup.products, asked.product)];
  const mode = products.length === 0 ? "products" : (asked.mode ?? (asked.product === undefined ? "both" : "features"));
  if (products.length === 0 && asked.mode !== "products")
    notes.push(`There is no product in ${REGISTRY_FILE}, so this is product mode only. For features, list one there.`);
  if (products.length > MOST_PRODUCTS)
    throw badFile(
      REGISTRY_FILE,
      `${REGISTRY_FILE} lists ${products.length} products, and the limit for one run is ${MOST_PRODUCTS}.`,
      { hint: "Name one product." },
    );

  const profiles = await Promise.all(products.map((product) => readProfile(gate, product, notes)));
  const subjects = [...(mode === "products" ? [] : products), ...(mode === "features" ? [] : [undefined])];
  const belongsTo = (product: Product | undefined) => (idea: DiscoveredIdea) =>
    idea.product?.toLowerCase() === product?.name.toLowerCase();
  const isHere = (idea: DiscoveredIdea): boolean => subjects.some((product) => belongsTo(product)(idea));
  const { ideas, slugs } = earlierIdeas(root, notes);
  const longestAgo = ideas
    .filter((idea) => isHere(idea) && isWaiting(idea))
    .sort((a, b) => Date.parse(a.scoredAt) - Date.parse(b.scoredAt));
  const due = new Set(longestAgo.slice(0, MOST_RESCORED));
  const cache = readCache(root);
  const exports = new Exports(gate, config, now);

  const scopes: Scope[] = [];
  for (const product of subjects) {
    const { watching, hearing } = inputsFor(setup, product);
    const watched = watching.flatMap(watchedIn);
    const ownRepos = (product ? [product] : products).flatMap(({ repo }) => repo ?? []);
    const { repos, places, sourceless } = customerChannelsOf(hearing, ownRepos);
    for (const channel of sourceless)
      notes.push(`The channel ${channel} is enabled, but has no source: give it a repo, or the path of an export.`);
    const basis = [product?.name, asked.focus, config.themes, watched.map(({ name }) => name), asked.conditions];
    const fingerprint = digestOf(...basis);
    scopes.push({
      profile: profiles.find(({ name }) => name === product?.name) ?? null,
      watched,
      customers: { repos, ...(await exports.digestOf(places)) },
      earlier: ideas.filter(belongsTo(product)).map((idea) => earlierOf(idea, due.has(idea))),
      reusable: asked.refresh ? {} : reusableIn(cache, fingerprint, dayOf(now)),
      fingerprint,
    });
  }

  const pages = scopes.flatMap(({ watched }) => watched.flatMap((one) => one.pages));
  const sent = {
    [REGISTRY_FILE]: products.length > 0,
    [CONFIG_FILE]: true,
    [HISTORY_FILE]: ideas.some(isHere),
    [CACHE_FILE]: scopes.some(({ reusable }) => Object.keys(reusable).length > 0) || pages.length > 0,
  };
  for (const [name, isSent] of Object.entries(sent))
    if (isSent && existsSync(resolve(root, name))) gate.files.add(name);
  return {
    scopes,
    themes: config.themes,
    constraints: config.constraints,
    portfolio: profiles.map(({ name, description }) => `${name}: ${cutTo(oneLine(description), 300)}`),
    thresholds: thresholdsIn(config),
    copies: cache.copies.filter(({ url }) => pages.includes(url)),
    otherSlugs: [...slugs, ...ideas.filter((idea) => !isHere(idea)).map(({ slug }) => slug)],
    notes: [...new Set([...notes, ...exports.notes])],
  };
}
