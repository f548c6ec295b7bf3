import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { badFile, messageOf, type Profile } from "@ideasmith/protocol";
import { cutTo, inTurn, oneLine, withoutPersonalDetails } from "@ideasmith/rubrics";
import { isFolder } from "../../input/is-folder.ts";
import type { PrivacyGate } from "../../privacy/gate.ts";
import { BACKLOG_MARKS, REGISTRY_FILE, STATE_FILE } from "../places.ts";
import type { Product } from "./config-schema.ts";
import { MANIFESTS, type Manifest } from "./manifests.ts";
import { recentCommits } from "./repository.ts";

const PLANS = [".factory/planning/product-brief.md", ".factory/specs/prd.md"];
const ARCHITECTURE = ".factory/specs/architecture/ARCH-INDEX.md";
const HOLDS_PARTS = ["apps", "packages", "services", "crates", "cmd", "src", "lib"];
const NO_PART =
  /^(\.|_|node_modules$|dist$|build$|target$|vendor$|docs?$|tests?$|examples?$|scripts$|templates$|memory$)/;

const DESCRIBED = 3_500;
const MOST = { stack: 25, components: 30, shipped: 15, backlog: 40, docs: 8 };

/** A document's prose, without what only a browser or a compiler would want. */
const proseOf = (markdown: string): string =>
  cutTo(markdown, 100_000)
    .replace(
      /^---\n[\s\S]*?\n---\n|```[\s\S]*?```|<!--[\s\S]*?-->|<[^>\n]{1,300}>|!\[[^\]\n]{0,300}\]\([^)\n]{0,2000}\)|^[-| :]+$/gm,
      "",
    )
    .replace(/\[([^\]\n]{0,300})\]\([^)\n]{0,2000}\)/g, "$1")
    .replace(/\n\s*\n/g, "\n")
    .replace(/[ \t]+/g, " ")
    .trim();

const bulletsIn = (markdown: string): string[] =>
  Array.from(
    markdown.matchAll(/^[ \t]*(?:[-*+]|\d+\.)[ \t]+(?![ \t]|\[x\])(?:\[ \][ \t]*)?(.+)$/gim),
    ([, text = ""]) => text,
  );

/** One product's folder. What cannot be read there is noted, and the profile does without it. */
class Folder {
  readonly path: string;
  readonly #gate: PrivacyGate;
  readonly #given: string;
  readonly #notes: string[];

  constructor(gate: PrivacyGate, given: string, notes: string[]) {
    this.path = resolve(gate.root, given);
    this.#gate = gate;
    this.#given = given;
    this.#notes = notes;
  }

  names(within: string, wanted: "folders" | RegExp): string[] {
    if (!isFolder(join(this.path, within))) return [];
    return readdirSync(join(this.path, within), { withFileTypes: true })
      .filter((entry) =>
        wanted === "folders"
          ? entry.isDirectory() && !NO_PART.test(entry.name)
          : !entry.isDirectory() && wanted.test(entry.name),
      )
      .map(({ name }) => join(within, name))
      .sort();
  }

  async read<Value>(names: string[], parse: (text: string, name: string) => Value): Promise<Value[]> {
    const values: Value[] = [];
    for (const name of names.filter((one) => existsSync(join(this.path, one)))) {
      try {
        values.push(await this.#gate.read(join(this.#given, name), (text) => parse(text, name)));
      } catch (error) {
        this.#notes.push(`The profile does without ${join(this.#given, name)}. ${messageOf(error)}`);
      }
    }
    return values;
  }
}

/** A plan may quote customers, so only its first lines are taken, and of those none that holds a quote. */
const openingOf = (plan: string): string =>
  plan
    .split("\n", 4)
    .filter((line) => !/^>|["“„«]/.test(line))
    .join("\n");

async function descriptionIn(
  folder: Folder,
  summary: string | undefined,
): Promise<Pick<Profile, "description" | "documents">> {
  const [readme] = await folder.read(folder.names(".", /^readme(\.\w+)?$/i).slice(0, 1), proseOf);
  const plans = await folder.read(PLANS, proseOf);
  const documents =
    plans.length > 0
      ? plans.map((plan) => cutTo(plan, DESCRIBED / plans.length))
      : (await folder.read(folder.names("docs", /\.md$/i).slice(0, MOST.docs), proseOf)).map((doc) => cutTo(doc, 200));
  const told = cutTo(readme || openingOf(plans[0] ?? ""), documents.length > 0 ? DESCRIBED * 0.7 : DESCRIBED);
  return { description: [summary, told].filter(Boolean).join("\n"), documents: documents.join("\n") || undefined };
}

function ownBacklogIn(state: string): string[] {
  const [start, end] = BACKLOG_MARKS.map((mark) => state.indexOf(mark)) as [number, number];
  const own = start !== -1 && end > start ? state.slice(0, start) + state.slice(end) : state;
  return bulletsIn(own.split(/^(?=## )/m).find((section) => /^## .*backlog/i.test(section)) ?? "");
}

export async function readProfile(gate: PrivacyGate, { name, path }: Product, notes: string[]): Promise<Profile> {
  const folder = new Folder(gate, path, notes);
  if (!isFolder(folder.path)) {
    throw badFile(REGISTRY_FILE, `The product ${name} has the path ${path}, and there is no such folder.`, {
      hint: `Correct it in ${REGISTRY_FILE}.`,
    });
  }
  const nested = HOLDS_PARTS.flatMap((within) => folder.names(within, "folders"));
  const parts = nested.length > 0 ? nested : folder.names(".", "folders");
  const manifests = await Promise.all(
    [".", ...parts.slice(0, MOST.components)].map((part) =>
      folder.read(
        Object.keys(MANIFESTS).map((file) => join(part, file)),
        (text, file): Manifest => MANIFESTS[file.replace(/^.*[\\/]/, "")]?.(text) ?? { dependencies: [] },
      ),
    ),
  );
  const own = new Set(manifests.flat().map((manifest) => manifest.name));
  const indexed = await folder.read([ARCHITECTURE], (text) =>
    Array.from(
      text.matchAll(/^#{2,3} (.+)$|^\|(?=[^|\n]*\p{L})([^|\n]*)\|(?![^\n]*\n\| *:?-)/gmu),
      ([, heading, cell]) => heading ?? cell ?? "",
    ),
  );
  const { description, documents } = await descriptionIn(folder, manifests[0]?.[0]?.description);
  if (!description && !documents)
    notes.push(`${name} has no README, brief or PRD, so little is known of what it does.`);
  const commits = await gate.screen(recentCommits(folder.path, MOST.shipped));
  if (commits.length > 0) gate.files.add(`the git log of ${name}`);

  const backlog = [
    ...(await folder.read([STATE_FILE], ownBacklogIn)),
    ...(await folder.read(folder.names(".", /^(backlog|todo|roadmap)\.md$/i), bulletsIn)),
  ];
  const tidy = (lines: string[], most: number): string[] =>
    [...new Set(lines.map((line) => cutTo(oneLine(withoutPersonalDetails(line)), 160)))].slice(0, most);
  return {
    name,
    description: withoutPersonalDetails(description),
    documents: documents && withoutPersonalDetails(documents),
    stack: tidy(
      inTurn(manifests.flat().map(({ dependencies }) => dependencies.filter((library) => !own.has(library)))),
      MOST.stack,
    ),
    components: tidy(indexed[0]?.length ? indexed[0] : parts, MOST.components),
    shipped: tidy(commits, MOST.shipped),
    backlog: tidy(backlog.flat(), MOST.backlog),
  };
}
