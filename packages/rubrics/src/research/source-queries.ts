import { Angle, type Lookup, type Query, type SourceInfo, type Survey, type ToolError } from "@ideasmith/protocol";
import { daysBefore, FRESH_DAYS } from "../dates.ts";
import { inTurn } from "../lists.ts";
import { withoutPersonalDetails } from "../text/personal.ts";
import { cutTo, oneLine } from "../text/segments.ts";
import { withoutAddresses } from "../text/unsourced.ts";

/** A lookup, and the source that it goes to. */
export interface SourceQuery {
  source: SourceInfo;
  lookup: Lookup;
}

/** A source that was asked for by name and cannot serve is a failure. With no names, only those set up are used. */
export function chosenSources(
  { sources, unusable }: Survey,
  wanted: readonly string[] | null,
): { sources: SourceInfo[]; failures: ToolError[] } {
  if (!wanted) return { sources, failures: [] };
  const missing = wanted.filter((name) => !sources.some((source) => source.name === name));
  const whyNot = (source: string): ToolError =>
    unusable.find((one) => one.source === source) ?? {
      source,
      message: "The research agent has no source of this name.",
    };
  return { sources: sources.filter(({ name }) => wanted.includes(name)), failures: missing.map(whyNot) };
}

/** A model's words, as they may go to an outside service. */
export const sendable = (text: string, most: number): string =>
  cutTo(oneLine(withoutAddresses(withoutPersonalDetails(text))), most);

/** Angles that suit any topic. A source with no better one for the topic is still asked from these. */
const GENERAL: Angle[] = ["web", "community"];
/** These take minutes, or give the same list whatever the wording, so each topic asks them once. */
const ONCE: Angle[] = ["research", "launches", "companies"];
const RECENT: Angle[] = ["news", "launches"];

export const hasPlainSearch = (sources: readonly SourceInfo[]): boolean =>
  sources.some(({ offers }) => GENERAL.some((angle) => offers.includes(angle)));

/** Each source gets each query, from the best of `angles` that it offers and has not yet been asked from. */
export function searchesFor(
  sources: readonly SourceInfo[],
  angles: readonly Angle[],
  queries: readonly Query[],
  today: string,
): SourceQuery[] {
  const queriesTo = (source: SourceInfo): SourceQuery[] => {
    const fitting = [...new Set([...angles, ...GENERAL])].filter((angle) => source.offers.includes(angle));
    return queries.flatMap((query, index) => {
      const want = fitting[index] ?? fitting.find((angle) => !ONCE.includes(angle));
      return want
        ? [{ source, lookup: { want, ...query, since: RECENT.includes(want) ? daysBefore(today, FRESH_DAYS) : null } }]
        : [];
    });
  };
  return inTurn(sources.map(queriesTo));
}

/** Each lookup goes to the first source that offers it. One that none offers is left out. */
export function assignLookups(sources: readonly SourceInfo[], lookups: readonly Lookup[]): SourceQuery[] {
  return lookups.flatMap((lookup) => {
    const source = sources.find(({ offers }) => offers.includes(lookup.want));
    return source ? [{ source, lookup }] : [];
  });
}

/** What is left of each source's budget for a run. It is drawn on in a fixed order, so a resumed run draws the same. */
export class LookupBudget {
  readonly #used = new Map<string, number>();

  /** The lists take turns, so that a small budget is spread over all of them. */
  grant(lists: readonly (readonly SourceQuery[])[]): SourceQuery[][] {
    const granted = new Set(inTurn(lists).filter(({ source }) => this.#take(source)));
    return lists.map((sourceQueries) => sourceQueries.filter((sourceQuery) => granted.has(sourceQuery)));
  }

  /** A plain search at whichever source has most left. */
  oneSearch(sources: readonly SourceInfo[], query: Query): SourceQuery | undefined {
    for (const want of GENERAL) {
      const [source] = sources
        .filter(({ offers }) => offers.includes(want))
        .sort((a, b) => this.#left(b) - this.#left(a));
      if (source && this.#take(source)) return { source, lookup: { want, ...query, since: null } };
    }
    return undefined;
  }

  #left({ name, budget }: SourceInfo): number {
    return budget - (this.#used.get(name) ?? 0);
  }

  #take(source: SourceInfo): boolean {
    if (this.#left(source) <= 0) return false;
    this.#used.set(source.name, (this.#used.get(source.name) ?? 0) + 1);
    return true;
  }
}

export const isSearch = (lookup: Lookup): lookup is Extract<Lookup, { want: Angle }> =>
  Angle.safeParse(lookup.want).success;
