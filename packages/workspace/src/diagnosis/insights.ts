import { existsSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { sentencesAbout, slugOf } from "@ideasmith/rubrics";
import { splitFrontMatter } from "../input/yaml-file.ts";
import type { PrivacyGate } from "../privacy/gate.ts";

const FRESH_MONTHS = 6;
const MOST_FILES = 3;
const SENTENCES = 15;

function monthsOld(file: string, now: Date): number {
  const [, year, month] = /-(\d{4})-(\d\d)\.md$/.exec(file) ?? [];
  return (now.getUTCFullYear() - Number(year)) * 12 + now.getUTCMonth() + 1 - Number(month);
}

/** Sentences from the fresh insights on an idea's niche, or null where there are none. */
export async function insightsOn(
  gate: PrivacyGate,
  memory: string,
  { niche, files, idea }: { niche: string | undefined; files: string[]; idea: string },
  now: Date,
): Promise<{ insights: string[] | null; warnings: string[] }> {
  const folder = join(memory, "market_insights");
  if ((!niche && files.length === 0) || !existsSync(resolve(gate.root, folder)))
    return { insights: null, warnings: [] };
  const all = readdirSync(resolve(gate.root, folder)).filter((file) => !Number.isNaN(monthsOld(file, now)));
  const isFresh = (file: string): boolean => monthsOld(file, now) <= FRESH_MONTHS;
  const named = all.filter((file) =>
    files.some((path) => basename(path.replaceAll("\\", "/"), ".md") === basename(file, ".md")),
  );
  const found = named.some(isFresh)
    ? named
    : [...named, ...all.filter((file) => niche && file.toLowerCase().startsWith(`${slugOf(niche)}-`))];

  const insights: string[] = [];
  for (const file of found
    .filter(isFresh)
    .sort((a, b) => monthsOld(a, now) - monthsOld(b, now))
    .slice(0, MOST_FILES)) {
    const [name, own] = [join(folder, file), gate.another()];
    const { fields, body } = await own.read(name, (text) => splitFrontMatter(text, name));
    // Niches and platforms both hold hyphens, so a name may begin with this niche and belong to a longer one.
    if (!named.includes(file) && typeof fields.niche === "string" && slugOf(fields.niche) !== slugOf(niche ?? ""))
      continue;
    gate.include(own);
    insights.push(`From ${file}:`, ...sentencesAbout(body, idea, SENTENCES));
  }
  if (insights.length > 0) return { insights, warnings: [] };
  const stale = found.find((file) => !isFresh(file));
  return {
    insights: null,
    warnings: stale ? [`The market insight ${stale} is more than six months old, and was not used.`] : [],
  };
}
