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
import { ideaFolders, keyOfFolder, slugOfFolder } from "../diagnosis/folders.ts";
import { appendLines, readLines } from "./history-file.ts";

type Of<Type> = Extract<HistoryEntry, { type: Type }>;
type Unstamped<Entry> = Entry extends unknown ? Omit<Entry, "format" | "at"> : never;
export type ResultEntry = Unstamped<Of<"result">>;

export const digestOf = (...parts: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 16);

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
  readonly #unsaved: HistoryEntry[] = [];

  constructor(root: string) {
    this.root = root;
    for (const [place, value] of readLines(root, this.damage))
      this.#apply(parseStored("history", HistoryEntry, value, place));
    // A folder is an idea too, whoever made it.
    for (const folder of ideaFolders(root)) {
      const [id, slug] = [keyOfFolder(folder), slugOfFolder(root, folder)];
      const namesake = this.ideas.get(slug);
      (this.#byId.get(id) ?? (namesake && !namesake.folder ? namesake : this.#meet(id, slug, slug))).folder = folder;
    }
  }

  /** It counts at once, and is stored with the next `append`. */
  add(unstamped: Unstamped<HistoryEntry>, at = new Date()): void {
    // Other tools watch the file, so the kinds of line that they know keep the format that they know.
    const format = unstamped.type === "result" ? FORMATS.history : 1;
    const entry = HistoryEntry.parse({ format, at: at.toISOString(), ...unstamped });
    this.#unsaved.push(entry);
    this.#apply(entry);
  }

  append(entry: Unstamped<HistoryEntry>, at = new Date()): void {
    this.add(entry, at);
    appendLines(this.root, this.#unsaved.splice(0));
  }

  withId(id: string | undefined): StoredIdea | undefined {
    return this.#byId.get(id ?? "");
  }

  /** The idea that has had this very text. */
  withText(text: string): StoredIdea | undefined {
    return [...this.ideas.values()].findLast(({ versions }) => versions.includes(text));
  }

  inFolder(folder: string): StoredIdea | undefined {
    return [...this.ideas.values()].find((idea) => idea.folder === folder) ?? this.withId(keyOfFolder(folder));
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
  #meet(id: string, slug: string, title: string): StoredIdea {
    const idea = this.#byId.get(id) ?? { id, slug: this.freeSlug(slug), title, versions: [], events: [] };
    this.#byId.set(id, idea);
    this.ideas.set(idea.slug, idea);
    return idea;
  }

  #apply(entry: HistoryEntry): void {
    if (entry.type === "notified") this.notified.add(entry.key);
    else if (entry.type === "run") this.#applyDiscovery(entry);
    else if (entry.type === "result") this.#applyResult(entry);
    else {
      const { at, ideaId, slug, status, note } = entry;
      const idea = this.withId(ideaId) ?? this.ideas.get(slug);
      Object.assign(idea?.discovered ?? {}, { status, note });
      idea?.events.push({ at, kind: "decision", outcome: note ? `${status}: ${note}` : status });
    }
  }

  #applyResult(entry: Of<"result">): void {
    const { at, kind, runId, key, files, idea: about } = entry;
    if (this.results.has(key)) return;
    this.results.set(key, entry);
    if (!about) return;
    const idea = this.#meet(about.id, about.slug, about.title);
    idea.versions = [...new Set([...idea.versions, ...about.versions])];
    idea.events.push({ at, kind, runId, outcome: about.outcome, files });
  }

  #applyDiscovery(run: Of<"run">): void {
    this.discoveries.push(run);
    const { at, runId } = run;
    const findings = new Map(run.findings.map((finding) => [finding.id, finding]));
    for (const entered of run.ideas) {
      entered.id ??= this.ideas.get(entered.slug)?.id ?? digestOf(runId, entered.slug);
      const { id, ...scored } = entered;
      const idea = this.#meet(id, scored.slug, scored.title);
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
