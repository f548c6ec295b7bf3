import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type DiscoveryReport,
  type DiscoveryRequest,
  Finding,
  FORMATS,
  PageCopy,
  type Scope,
  Segment,
} from "@ideasmith/protocol";
import { distinct, isFresh } from "@ideasmith/rubrics";
import { z } from "zod";
import { asJson, replaceFile } from "../output/write.ts";
import { CACHE_FILE } from "./places.ts";

const Cache = z.object({
  format: z.literal(FORMATS.cache),
  research: z.array(
    z.object({ fingerprint: z.string(), segment: Segment, date: z.iso.date(), findings: z.array(Finding) }),
  ),
  copies: z.array(PageCopy),
});
type ResearchCache = z.infer<typeof Cache>;

/** It only saves searches, so one that cannot be read is as none. */
export function readCache(root: string): ResearchCache {
  const path = join(root, CACHE_FILE);
  try {
    if (existsSync(path)) return Cache.parse(JSON.parse(readFileSync(path, "utf8")));
  } catch {}
  return { format: FORMATS.cache, research: [], copies: [] };
}

export function reusableIn({ research }: ResearchCache, fingerprint: string, today: string): Scope["reusable"] {
  const fresh = research.filter((one) => one.fingerprint === fingerprint && isFresh(one.date, today));
  return Object.fromEntries(fresh.map(({ segment, date, findings }) => [segment, { date, findings }]));
}

/** A segment in which a source failed, or nothing was found, is searched again next time. */
export function keepResearch(
  root: string,
  { scopes }: DiscoveryRequest,
  report: DiscoveryReport,
  copies: PageCopy[],
): void {
  const kept = report.research.flatMap(({ product, segment, reusedFrom, findings: ids, method }) => {
    const findings = report.findings.filter(
      ({ id, basis }) => ids.includes(id) && (basis === "search" || basis === "absence"),
    );
    const fingerprint = scopes.find(({ profile }) => (profile?.name ?? null) === product)?.fingerprint;
    const isWhole =
      (reusedFrom !== null || method.failures.length === 0) && findings.some(({ basis }) => basis === "search");
    return segment !== "customers" && fingerprint && isWhole
      ? [{ fingerprint, segment, date: reusedFrom ?? report.date, findings }]
      : [];
  });
  const cache = readCache(root);
  const latest = distinct([...kept, ...cache.research], ({ fingerprint, segment }) => `${fingerprint} ${segment}`);
  const research = latest.filter(({ date }) => isFresh(date, report.date));
  const pages = distinct([...copies, ...cache.copies], ({ url }) => url);
  replaceFile(root, CACHE_FILE, asJson({ format: FORMATS.cache, research, copies: pages }));
}
