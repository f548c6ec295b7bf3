import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { badFile, Dimension, type Dossier, IDEA_LIMIT, IDEA_TOO_LONG } from "@ideasmith/protocol";
import { cutTo, DIMENSIONS, EMPTY_DOSSIER, listed } from "@ideasmith/rubrics";
import { splitFrontMatter } from "../input/yaml-file.ts";
import type { PrivacyGate } from "../privacy/gate.ts";
import { keyOfFolder, memoryOf, nameOfFolder, slugOfFolder } from "./folders.ts";
import { excerptOf, groundsIn } from "./grounds.ts";
import { insightsOn } from "./insights.ts";
import { laneNamed, scoresIn } from "./scores-file.ts";

const LONGEST_REASON = 600;

export interface DiagnosisSubject {
  idea: string;
  dossier: Dossier;
}

const readIfThere = async <Value>(
  gate: PrivacyGate,
  name: string,
  parse: (text: string) => Value,
): Promise<Value | undefined> => (existsSync(resolve(gate.root, name)) ? gate.read(name, parse) : undefined);

/** `placeOf` says where each of a dimension's files would lie, if it can have any. */
async function groundsFor(
  gate: PrivacyGate,
  placeOf: (dimension: Dimension) => string | undefined,
): Promise<Pick<Dossier, "grounds" | "warnings">> {
  const grounds: Dossier["grounds"] = {};
  const excerpted: string[] = [];
  for (const dimension of Dimension.options) {
    const place = placeOf(dimension);
    for (const file of place === undefined ? [] : DIMENSIONS[dimension].files) {
      const name = join(place ?? "", file);
      const whole = await readIfThere(gate, name, (text) => (text.trim() ? groundsIn(text, file, name) : undefined));
      if (!whole) continue;
      const own = excerptOf(whole, file);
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
export async function bareDossier(gate: PrivacyGate, withProfile = true): Promise<Dossier> {
  return {
    ...EMPTY_DOSSIER,
    ...(await groundsFor(gate, (dimension) =>
      dimension === "founder_market_fit" && withProfile ? "memory" : undefined,
    )),
  };
}

/** With scores and no text, the folder's name is all that is known of the idea. */
async function ideaIn(
  gate: PrivacyGate,
  folder: string,
): Promise<{ idea: string; isCut: boolean; fields: Record<string, unknown> }> {
  const file = join(folder, "idea.md");
  const { fields = {}, body = "" } = (await readIfThere(gate, file, (text) => splitFrontMatter(text, file))) ?? {};
  if (!body.trim() && !existsSync(resolve(gate.root, folder, "scores.json")))
    throw badFile(folder, `${folder} has neither a scores.json nor an idea.md with an idea in it.`);
  const idea = cutTo(body.trim(), IDEA_LIMIT) || nameOfFolder(gate.root, folder).replaceAll("-", " ");
  return { idea, isCut: body.trim().length > IDEA_LIMIT, fields };
}

export async function readFolderIdea(gate: PrivacyGate, folder: string): Promise<string> {
  const { idea, isCut } = await ideaIn(gate, folder);
  if (isCut) throw badFile(folder, `${join(folder, "idea.md")} ${IDEA_TOO_LONG}.`);
  return idea;
}

/** Reads an idea's folder, and changes nothing in it. */
export async function readFolder(
  gate: PrivacyGate,
  folder: string,
  withProfile = true,
  now = new Date(),
): Promise<DiagnosisSubject> {
  const { root } = gate;
  const { idea, isCut, fields } = await ideaIn(gate, folder);
  const scoresFile = join(folder, "scores.json");
  const scoring = await readIfThere(gate, scoresFile, (text) => scoresIn(text, scoresFile));
  const memory = memoryOf(root, folder);
  const ofProfile = withProfile ? memory : undefined;
  const { grounds, warnings } = await groundsFor(gate, (dimension) =>
    dimension === "founder_market_fit" ? ofProfile : folder,
  );
  const niche = fields.source_niche === undefined ? undefined : String(fields.source_niche);
  const files = [fields.source_files ?? []].flat().map(String);
  const market = await insightsOn(gate, memory, { niche, files, idea }, now);
  const lane = laneNamed(fields.business_model) ?? scoring?.lane;
  const dossier: Dossier = {
    slug: slugOfFolder(root, folder),
    folderKey: keyOfFolder(folder),
    // Without scores, intake will infer it.
    lane: lane ?? (scoring ? "b2c" : null),
    scores: scoring?.scores ?? null,
    rationale: Object.fromEntries(
      Object.entries(scoring?.rationale ?? {}).map(([key, reason]) => [key, cutTo(reason, LONGEST_REASON)]),
    ),
    grounds,
    insights: market.insights,
    findings: [],
    warnings: [
      ...(scoring?.warnings ?? []),
      ...(scoring && !lane
        ? ["Neither a business_model in idea.md nor a lane in scores.json says who buys, so B2C is assumed."]
        : []),
      ...(isCut ? ["idea.md is too long for a prompt, and was read only as an excerpt."] : []),
      ...warnings,
      ...market.warnings,
    ],
  };
  return { idea, dossier };
}
