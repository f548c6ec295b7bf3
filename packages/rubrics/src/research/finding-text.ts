import type { Finding } from "@ideasmith/protocol";
import { evidenceIn } from "../discovery/evidence.ts";
import { counted } from "../text/segments.ts";
import { marksOf } from "./independence.ts";

/** A finding as writers and judges see it: the claim and its weight, and no word of the page itself. */
export function findingText({ claim, sources, basis }: Finding): string {
  const { market, signals } = evidenceIn(marksOf(sources));
  if (basis === "customers") return `${claim} (from the team's own customers: ${counted(signals, "signal")})`;
  if (basis === "absence") return `${claim} (searched for, and not found)`;
  if (basis === "memory") return `${claim} (from a model's memory, unchecked)`;
  const [latest] = sources
    .flatMap(({ publishedAt }) => publishedAt ?? [])
    .sort()
    .reverse();
  return `${claim} (${counted(market, "independent source")}${latest ? `, ${latest}` : ""})`;
}
