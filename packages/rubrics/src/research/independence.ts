import type { Claim, Finding, Provenance, SourceMark } from "@ideasmith/protocol";
import { distinct } from "../lists.ts";

const TRACKING = /^(utm_.*|ref|ref_src|fbclid|gclid|mc_[ce]id)$/;

/** The same for every spelling of one page's address. */
export function pageKey(address: string): string {
  const { host, pathname, searchParams } = new URL(address);
  const query = [...searchParams].filter(([name]) => !TRACKING.test(name)).map((pair) => pair.join("="));
  const page = host.replace(/^(www|m|old)\./, "") + pathname.replace(/\/+$/, "");
  return query.length > 0 ? `${page}?${query.sort().join("&")}` : page;
}

/** A row moves when its file is exported again, so a signal is known by its author. */
export const pageOf = ({ url, origin }: Provenance): string => (url ? pageKey(url) : origin);

/** The sources that count. A customer's page stays a customer's, even if a search found it too. */
export function marksOf(sources: readonly Provenance[]): SourceMark[] {
  const marks = sources
    .filter(({ secondHand }) => !secondHand)
    .map((source) => ({ kind: source.kind, origin: source.origin, page: pageOf(source) }));
  return mergeMarks(marks);
}

export function mergeMarks(...lists: SourceMark[][]): SourceMark[] {
  const customersFirst = lists.flat().toSorted((a, b) => Number(a.kind === "market") - Number(b.kind === "market"));
  const ofCustomers = new Set(customersFirst.filter(({ kind }) => kind !== "market").map(({ page }) => page));
  const kept = customersFirst.filter(({ kind, page }) => kind !== "market" || !ofCustomers.has(page));
  return distinct(kept, ({ kind, page }) => `${kind} ${page}`);
}

/** On a shared platform, a page whose author is not known may be by one who is. */
export function independentCount(marks: readonly SourceMark[]): number {
  const origins = [...new Set(marks.map(({ origin }) => origin))];
  return origins.filter((origin) => !origins.some((other) => other.startsWith(`${origin}/`))).length;
}

export function verificationOf({ sources }: Pick<Claim, "sources">): Finding["verification"] {
  return independentCount(marksOf(sources)) >= 2 ? "VERIFIED" : "UNVERIFIED";
}
