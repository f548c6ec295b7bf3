import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Finding, FORMAT, IdeaKind, IdeaStatus, InputError, parseVersioned, ScoredIdea } from "@ideasmith/protocol";
import { byRank, didYouMean, distinct, pageOf, toRankedIdea } from "@ideasmith/rubrics";
import { z } from "zod";
import { LEDGER_FILE } from "./places.ts";

const stamp = { format: z.literal(FORMAT), at: z.iso.datetime() };

const Entry = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("run"),
    ...stamp,
    runId: z.string(),
    /** What it looked for. An import looked for nothing. */
    kinds: z.array(IdeaKind),
    /** Ends the name of each of its files: the date, and a number from the second run of a day. */
    suffix: z.string().regex(/^[\d-]*$/),
    ideas: z.array(ScoredIdea),
    findings: z.array(Finding),
  }),
  z.object({
    type: z.literal("decision"),
    ...stamp,
    slug: z.string(),
    status: IdeaStatus,
    note: z.string().optional(),
    file: z.string().optional(),
  }),
  z.object({ type: z.literal("notified"), ...stamp, key: z.string() }),
]);
type Entry = z.infer<typeof Entry>;
export type RunEntry = Extract<Entry, { type: "run" }>;
type Unstamped<One> = One extends unknown ? Omit<One, keyof typeof stamp> : never;

/** An idea as it stands after every run and decision. */
export interface KnownIdea extends ScoredIdea {
  status: IdeaStatus;
  /** What a person wrote with their decision. */
  note?: string | undefined;
  /** Its findings, from every run. */
  support: Finding[];
  created: string;
  discoveryRun: string;
  scoredAt: string;
}

/** Every idea ever proposed here, and every decision. Lines are only appended, so two branches of it merge. */
export class Ledger {
  readonly ideas = new Map<string, KnownIdea>();
  readonly runs: RunEntry[] = [];
  readonly notified = new Set<string>();
  /** A sentence for each line that cannot be read. */
  readonly damage: string[] = [];
  readonly #path: string;

  constructor(root: string) {
    this.#path = join(root, LEDGER_FILE);
    const text = existsSync(this.#path) ? new TextDecoder().decode(readFileSync(this.#path)) : "";
    for (const [index, line] of text.split("\n").entries()) {
      let value: unknown;
      try {
        value = JSON.parse(line);
      } catch {
        if (!/^(\s*$|[<=>|]{7})/.test(line))
          this.damage.push(`Line ${index + 1} of ${LEDGER_FILE} is damaged, and was not read. Mend it, or delete it.`);
        continue;
      }
      this.#apply(parseVersioned(Entry, value, `Line ${index + 1} of ${LEDGER_FILE}`));
    }
  }

  append(unstamped: Unstamped<Entry>, now = new Date()): void {
    const entry = Entry.parse({ format: FORMAT, at: now.toISOString(), ...unstamped });
    mkdirSync(dirname(this.#path), { recursive: true });
    // The line break in front sets it apart from a torn line.
    appendFileSync(this.#path, `${existsSync(this.#path) ? "\n" : ""}${JSON.stringify(entry)}\n`, { flush: true });
    this.#apply(entry);
  }

  /** The best first. */
  ranked(): KnownIdea[] {
    return [...this.ideas.values()].sort((a, b) => byRank(toRankedIdea(a), toRankedIdea(b)));
  }

  find(slug: string): KnownIdea {
    const idea = this.ideas.get(slug.normalize().toLowerCase());
    if (idea) return idea;
    throw new InputError(`There is no idea "${slug}".`, {
      hint: didYouMean(slug, [...this.ideas.keys()]) ?? "`ideasmith ideas list` shows them.",
    });
  }

  #apply(entry: Entry): void {
    if (entry.type === "notified") this.notified.add(entry.key);
    else if (entry.type === "run") this.#applyRun(entry);
    else Object.assign(this.ideas.get(entry.slug) ?? {}, { status: entry.status, note: entry.note });
  }

  #applyRun(run: RunEntry): void {
    this.runs.push(run);
    const findings = new Map(run.findings.map((finding) => [finding.id, finding]));
    for (const idea of run.ideas) {
      const known = this.ideas.get(idea.slug);
      const support = [...idea.findings.flatMap((id) => findings.get(id) ?? []), ...(known?.support ?? [])];
      this.ideas.set(idea.slug, {
        ...{ created: run.at.slice(0, 10), discoveryRun: run.runId, ...known },
        ...idea,
        status: !known || idea.before?.status === "rejected" ? "proposed" : known.status,
        support: distinct(support, ({ claim, sources }) => `${claim} ${sources.map(pageOf)}`),
        scoredAt: run.at,
      });
    }
  }
}
