import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { Dimension, type Dossier, IDEA_LIMIT, InputError, Slug } from "@ideasmith/protocol";
import { cutTo, DIMENSIONS, EMPTY_DOSSIER, listed, slugOf } from "@ideasmith/rubrics";
import { readFile } from "../input/read-text.ts";
import { splitFrontMatter } from "../input/yaml-file.ts";
import { writeIfMissing } from "../output/write.ts";
import { keyOfFolder, memoryOf } from "./folders.ts";
import { groundsIn } from "./grounds.ts";
import { insightsOn } from "./insights.ts";
import { laneNamed, scoresIn } from "./scores-file.ts";

export const PROFILE_FILE = "memory/user_profile.md";

export interface Subject {
  idea: string;
  dossier: Dossier;
}

const readIfThere = async (root: string, name: string): Promise<string | undefined> =>
  existsSync(resolve(root, name)) ? readFile(root, name) : undefined;

/** `placeOf` says where each of a dimension's files would lie, if it can have any. */
async function groundsFor(
  root: string,
  placeOf: (dimension: Dimension) => string | undefined,
): Promise<Pick<Dossier, "grounds" | "warnings">> {
  const grounds: Dossier["grounds"] = {};
  const excerpted: string[] = [];
  for (const dimension of Dimension.options) {
    const place = placeOf(dimension);
    for (const file of place === undefined ? [] : DIMENSIONS[dimension].files) {
      const name = join(place ?? "", file);
      const text = await readIfThere(root, name);
      if (!text?.trim()) continue;
      const own = groundsIn(text, file, name);
      const { facts = [], pages = null } = grounds[dimension] ?? {};
      grounds[dimension] = {
        facts: [...facts, ...own.facts],
        pages: (pages ?? own.pages) && [...new Set([...(pages ?? []), ...(own.pages ?? [])])].slice(0, 100),
      };
      if (own.excerpted) excerpted.push(file);
    }
  }
  return {
    grounds,
    warnings:
      excerpted.length > 0 ? [`Too long for a prompt, and so read only as an excerpt: ${listed(excerpted)}.`] : [],
  };
}

/** For an idea that has no folder yet, there is only the founder's profile. */
export async function bareDossier(root: string): Promise<Dossier> {
  return {
    ...EMPTY_DOSSIER,
    ...(await groundsFor(root, (dimension) => (dimension === "founder_market_fit" ? "memory" : undefined))),
  };
}

/** Reads an idea's folder, and changes nothing in it. */
export async function readFolder(root: string, folder: string, now = new Date()): Promise<Subject> {
  const [ideaFile, scoresFile] = [join(folder, "idea.md"), join(folder, "scores.json")];
  const [ideaText, scoresText] = [await readIfThere(root, ideaFile), await readIfThere(root, scoresFile)];
  const { fields, body } = splitFrontMatter(ideaText ?? "", ideaFile);
  const scoring = scoresText === undefined ? undefined : scoresIn(scoresText, scoresFile);
  if (!scoring && !body.trim())
    throw new InputError(`${folder} has neither a scores.json nor an idea.md with an idea in it.`);

  const name = basename(resolve(root, folder)).normalize();
  const idea = cutTo(body.trim(), IDEA_LIMIT) || name.replaceAll("-", " ");
  const memory = memoryOf(root, folder);
  const { grounds, warnings } = await groundsFor(root, (dimension) =>
    dimension === "founder_market_fit" ? memory : folder,
  );
  const niche = fields.source_niche === undefined ? undefined : String(fields.source_niche);
  const market = await insightsOn(
    root,
    memory,
    { niche, files: [fields.source_files ?? []].flat().map(String), idea },
    now,
  );
  const lane = laneNamed(fields.business_model) ?? scoring?.lane;
  const dossier: Dossier = {
    slug: Slug.safeParse(name).data ?? slugOf(name),
    folderKey: keyOfFolder(folder),
    // Without scores, intake will infer it.
    lane: lane ?? (scoring ? "b2c" : null),
    scores: scoring?.scores ?? null,
    rationale: scoring?.rationale ?? {},
    grounds,
    insights: market.insights,
    findings: [],
    warnings: [
      ...(scoring?.warnings ?? []),
      ...(scoring && !lane
        ? ["Neither a business_model in idea.md nor a lane in scores.json says who buys, so B2C is assumed."]
        : []),
      ...(body.trim().length > IDEA_LIMIT
        ? ["idea.md is too long for a prompt, and was read only as an excerpt."]
        : []),
      ...warnings,
      ...market.warnings,
    ],
  };
  return { idea, dossier };
}

export function writeProfile(root: string, answers: [question: string, answer: string][]): void {
  writeIfMissing(root, PROFILE_FILE, () => answers.map(([question, answer]) => `${question}\n${answer}\n`).join("\n"));
}
