import { createHash } from "node:crypto";
import {
  type DiscoveredIdea,
  FORMATS,
  HistoryEntry,
  InputError,
  parseStored,
  type StoredIdea,
} from "@ideasmith/protocol";
import { rankText } from "@ideasmith/reports";
import { byRank, didYouMean, distinct, firstNumbered, pageOf, pitchText, toRankedIdea } from "@ideasmith/rubrics";
import { slugOfFolder } from "../diagnosis/folders.ts";
import { findFolders } from "./folder-owners.ts";
import { appendLines, readLines } from "./history-file.ts";

type Of<Type> = Extract<HistoryEntry, { type: Type }>;
type Unstamped<Entry> = Entry extends unknown ? Omit<Entry, "format" | "at"> : never;
export type ResultEntry = Unstamped<Of<"result">>;

export const digestOf = (...parts: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 16);

/** In format 1 an idea has no id, and its slug stands for one. */
function fillIds(entries: HistoryEntry[]): void {
  const ids = new Map<string, string>();
  for (const entry of entries) {
    if (entry.type === "decision") entry.ideaId ??= ids.get(entry.slug);
    if (entry.type !== "run") continue;
    for (const idea of entry.ideas) {
      idea.id ??= ids.get(idea.slug) ?? digestOf(entry.runId, idea.slug);
      if (!ids.has(idea.slug)) ids.set(idea.slug, idea.id);
    }
  }
}

/** Every idea of a workspace, with its versions, runs and decisions. Lines are only appended, so two branches merge. */
export class History {
  readonly root: string;
  /** By slug. */
  readonly ideas = new Map<string, StoredIdea>();
  readonly discoveries: Of<"run">[] = [];
  /** By key. */
  readonly results = new Map<string, Of<"result">>();
  readonly notified = new Set<string>();
  /** A sentence for each line that cannot be read. */
  readonly damage: string[] = [];
  readonly #byId = new Map<string, StoredIdea>();
  /** Results that were found in the workspace, and have no line. */
  #unsaved: Of<"result">[] = [];

  constructor(root: string) {
    this.root = root;
    const lines = readLines(root, this.damage);
    const entries = Array.from(lines, ([place, value]) => parseStored("history", HistoryEntry, value, place));
    fillIds(entries);
    // Folders come first, so that no other idea takes a folder's name for its slug.
    for (const [id, folder] of findFolders(root, entries))
      this.#findOrAdd(id, slugOfFolder(root, folder)).folder = folder;
    for (const entry of entries) this.#apply(entry);
  }

  /** It counts at once. Teams commit the history, so it is stored only once a new result joins the same idea. */
  addFound(found: ResultEntry, at = new Date()): void {
    const entry = { format: FORMATS.history, at: at.toISOString(), ...found };
    this.#unsaved.push(entry);
    this.#apply(entry);
  }

  append(unstamped: Unstamped<HistoryEntry>): void {
    // Other tools watch the file, so the kinds of line that they know keep the format that they know.
    const format = ["result", "figures"].includes(unstamped.type) ? FORMATS.history : 1;
    const entry = HistoryEntry.parse({ format, at: new Date().toISOString(), ...unstamped });
    const id = entry.type === "result" ? entry.idea?.id : entry.type === "figures" && entry.ideaId;
    const earlier = this.#unsaved.filter(({ idea }) => idea && idea.id === id);
    this.#unsaved = this.#unsaved.filter((one) => !earlier.includes(one));
    appendLines(this.root, [...earlier, entry]);
    this.#apply(entry);
  }

  withId(id: string | undefined): StoredIdea | undefined {
    return this.#byId.get(id ?? "");
  }

  /** The idea that has had this very text. */
  withText(text: string): StoredIdea | undefined {
    return [...this.ideas.values()].findLast(({ versions }) => versions.includes(text));
  }

  inFolder(folder: string): StoredIdea | undefined {
    return [...this.ideas.values()].find((idea) => idea.folder === folder);
  }

  find(name: string): StoredIdea {
    const idea = this.ideas.get(name.normalize()) ?? this.ideas.get(name.normalize().toLowerCase());
    if (idea) return idea;
    const near = didYouMean(name, [...this.ideas.keys()]);
    throw new InputError(`There is no idea "${name}".`, { code: "unknown-idea", name, hint: near });
  }

  /** The best first. */
  discovered(): DiscoveredIdea[] {
    return [...this.ideas.values()]
      .flatMap(({ discovered }) => discovered ?? [])
      .sort((a, b) => byRank(toRankedIdea(a), toRankedIdea(b)));
  }

  freeSlug(slug: string): string {
    return firstNumbered(slug, (one) => !this.ideas.has(one));
  }

  /** Two branches may have given one slug to two ideas. The later one then gets a number. */
  #findOrAdd(id: string, slug: string, title = slug): StoredIdea {
    const idea = this.#byId.get(id) ?? { id, slug: this.freeSlug(slug), title, versions: [], events: [], numbers: [] };
    if (idea.events.length === 0) idea.title = title;
    this.#byId.set(id, idea);
    this.ideas.set(idea.slug, idea);
    return idea;
  }

  #apply(entry: HistoryEntry): void {
    if (entry.type === "notified") this.notified.add(entry.key);
    else if (entry.type === "run") this.#applyDiscovery(entry);
    else if (entry.type === "result") this.#applyResult(entry);
    else if (entry.type === "figures") this.#applyFigures(entry);
    else {
      const { at, ideaId, status, note } = entry;
      const idea = this.withId(ideaId);
      Object.assign(idea?.discovered ?? {}, { status, note });
      idea?.events.push({ at, kind: "decision", outcome: note ? `${status}: ${note}` : status });
    }
  }

  #applyResult(entry: Of<"result">): void {
    const { at, kind, runId, key, files, idea: about } = entry;
    if (this.results.has(key)) return;
    this.results.set(key, entry);
    if (!about) return;
    const idea = this.#findOrAdd(about.id, about.slug, about.title);
    idea.versions = [...new Set([...idea.versions, ...about.versions])];
    idea.events.push({ at, kind, runId, outcome: about.outcome, files });
    if (entry.numbers !== undefined) idea.numbers.push({ runId, basis: entry.numbers, figures: {} });
    // A result that was found has only its day, and may be entered after later ones.
    idea.events.sort((a, b) => a.at.slice(0, 10).localeCompare(b.at.slice(0, 10)));
  }

  #applyFigures({ ideaId, runId, figures }: Of<"figures">): void {
    const { numbers = [] } = this.withId(ideaId) ?? {};
    const known = numbers.findLast((one) => one.runId === runId);
    if (known) known.figures = figures;
    else numbers.push({ runId, basis: null, figures });
  }

  #applyDiscovery(run: Of<"run">): void {
    this.discoveries.push(run);
    const { at, runId } = run;
    const findings = new Map(run.findings.map((finding) => [finding.id, finding]));
    for (const { id = "", ...scored } of run.ideas) {
      const idea = this.#findOrAdd(id, scored.slug, scored.title);
      const known = idea.discovered;
      const support = [...scored.findings.flatMap((one) => findings.get(one) ?? []), ...(known?.support ?? [])];
      idea.discovered = {
        ...{ created: at.slice(0, 10), discoveryRun: runId, ...known },
        ...scored,
        slug: idea.slug,
        status: !known || scored.before?.status === "rejected" ? "proposed" : known.status,
        support: distinct(support, ({ claim, sources }) => `${claim} ${sources.map(pageOf)}`),
        scoredAt: at,
      };
      idea.versions = [...new Set([...idea.versions, pitchText(scored)])];
      idea.events.push({ at, kind: "discover", runId, outcome: rankText(scored) });
    }
  }
}
