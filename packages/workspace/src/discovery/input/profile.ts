import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError, messageOf, type Profile } from "@ideasmith/protocol";
import { cutTo, inTurn, oneLine, withoutPersonalDetails } from "@ideasmith/rubrics";
import { readFile } from "../../input/read-text.ts";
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
      /^---\n[\s\S]*?\n---\n|```[\s\S]*?```|<!--[\s\S]*?-->|<[^>\n]{1,300}>|!\[[^\]\n]*\]\([^)\n]*\)|^[-| :]+$/gm,
      "",
    )
    .replace(/\[([^\]\n]*)\]\([^)\n]*\)/g, "$1")
    .replace(/\n\s*\n/g, "\n")
    .replace(/[ \t]+/g, " ")
    .trim();

const bulletsIn = (markdown: string): string[] =>
  Array.from(markdown.matchAll(/^\s*(?:[-*+]|\d+\.)\s+(?!\[x\])(?:\[ \]\s*)?(.+)$/gim), ([, text = ""]) => text);

/** One product's folder. What cannot be read there is noted, and the profile does without it. */
class Folder {
  readonly path: string;
  readonly #root: string;
  readonly #given: string;
  readonly #notes: string[];

  constructor(root: string, given: string, notes: string[]) {
    this.path = resolve(root, given);
    this.#root = root;
    this.#given = given;
    this.#notes = notes;
  }

  names(within: string, wanted: "folders" | RegExp): string[] {
    if (!statSync(join(this.path, within), { throwIfNoEntry: false })?.isDirectory()) return [];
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
        values.push(parse(await readFile(this.#root, join(this.#given, name)), name));
      } catch (error) {
        this.#notes.push(`The profile does without ${join(this.#given, name)}. ${messageOf(error)}`);
      }
    }
    return values;
  }
}

async function descriptionIn(folder: Folder): Promise<string> {
  const plans = await folder.read(PLANS, proseOf);
  if (plans.length > 0) return plans.map((plan) => cutTo(plan, DESCRIBED / plans.length)).join("\n");
  const [readme = ""] = await folder.read(folder.names(".", /^readme(\.\w+)?$/i), proseOf);
  const docs = await folder.read(folder.names("docs", /\.md$/i).slice(0, MOST.docs), proseOf);
  return cutTo(
    [cutTo(readme, docs.length > 0 ? DESCRIBED * 0.7 : DESCRIBED), ...docs.map((doc) => cutTo(doc, 200))].join("\n"),
    DESCRIBED,
  ).trim();
}

function ownBacklogIn(state: string): string[] {
  const [start, end] = BACKLOG_MARKS.map((mark) => state.indexOf(mark)) as [number, number];
  const own = start !== -1 && end > start ? state.slice(0, start) + state.slice(end) : state;
  return bulletsIn(own.split(/^(?=## )/m).find((section) => /^## .*backlog/i.test(section)) ?? "");
}

export async function readProfile(root: string, { name, path }: Product, notes: string[]): Promise<Profile> {
  const folder = new Folder(root, path, notes);
  if (!statSync(folder.path, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`The product ${name} has the path ${path}, and there is no such folder.`, {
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
      text.matchAll(/^#{2,3} (.+)$|^\| *([^|\n]*\p{L}[^|\n]*)\|(?![^\n]*\n\| *:?-)/gmu),
      ([, heading, cell]) => heading ?? cell ?? "",
    ),
  );
  const description = [manifests[0]?.[0]?.description, await descriptionIn(folder)].filter(Boolean).join("\n");
  if (!description) notes.push(`${name} has no README, brief or PRD, so little is known of what it does.`);

  const backlog = [
    ...(await folder.read([STATE_FILE], ownBacklogIn)),
    ...(await folder.read(folder.names(".", /^(backlog|todo|roadmap)\.md$/i), bulletsIn)),
  ];
  const tidy = (lines: string[], most: number): string[] =>
    [...new Set(lines.map((line) => cutTo(oneLine(withoutPersonalDetails(line)), 160)))].slice(0, most);
  return {
    name,
    description: withoutPersonalDetails(description),
    stack: tidy(
      inTurn(manifests.flat().map(({ dependencies }) => dependencies.filter((library) => !own.has(library)))),
      MOST.stack,
    ),
    components: tidy(indexed[0]?.length ? indexed[0] : parts, MOST.components),
    shipped: tidy(recentCommits(folder.path, MOST.shipped), MOST.shipped),
    backlog: tidy(backlog.flat(), MOST.backlog),
  };
}
