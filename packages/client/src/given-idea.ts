import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { badField, badRequest, type Finding, Idea, InputError, type StoredIdea } from "@ideasmith/protocol";
import { type Block, labelled, paragraph } from "@ideasmith/reports";
import { didYouMean, oneLine, pitchText, required, shortened } from "@ideasmith/rubrics";
import { folderMeant, HISTORY_FILE, type PrivacyGate, readHistory, readIdea, readIdeaList } from "@ideasmith/workspace";
import { z } from "zod";

export const IDEA_FIELDS = {
  idea: Idea.optional(),
  /** Of an idea in the history, or the path of an idea's folder. */
  slug: z.string().optional(),
  /** A text file that holds the idea. */
  file: z.string().optional(),
};

/** An idea in words, one that has a folder, or one that only the history has. */
export type GivenIdea = { text: string } | { folder: string } | { stored: StoredIdea };

/** In these scripts a whole sentence has no spaces. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const DOCUMENT = /\.(md|markdown|txt|rtf|pdf|docx?|odt|pages|pptx?|xlsx?|[ct]sv|json|ya?ml|html?)$/i;

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** No idea is one word, and a mistyped slug or a file's name should not be paid for as if it were. */
export function isName(cwd: string, typed: string): boolean {
  if (folderMeant(cwd, typed) || isFile(resolve(cwd, typed))) return true;
  const words = typed.split(/\s+/).length;
  if (typed.length > 255) return false;
  // "Linter for package.json" is an idea, and "my pitch deck.pdf" is not.
  if (DOCUMENT.test(typed)) return words <= (/\.(pdf|docx?|odt|pages|pptx?|xlsx?)$/i.test(typed) ? 4 : 2);
  if (words > 1 || !/[\p{L}\p{N}./~]/u.test(typed)) return false;
  return !UNSPACED.test(typed) || /^[.~/\\]/.test(typed) || readHistory(cwd).ideas.has(typed.normalize());
}

function findByName(gate: PrivacyGate, name: string): GivenIdea {
  const { root } = gate;
  const folder = folderMeant(root, name);
  if (folder) return { folder };
  if (isFile(resolve(root, name)))
    throw new InputError(`${name} is a file, not an idea.`, { code: "idea-is-a-file", file: name });
  const { ideas } = readHistory(root);
  const stored = ideas.get(name.normalize());
  if (stored?.folder) return { folder: stored.folder };
  if (stored) {
    gate.files.add(HISTORY_FILE);
    return { stored };
  }
  const hint = didYouMean(name, [...ideas.keys(), ...readdirSync(root).filter((one) => DOCUMENT.test(one))]);
  throw new InputError(`There is no such idea or file: "${name}".`, { code: "unknown-idea", name, hint });
}

export async function findIdea(
  gate: PrivacyGate,
  { idea, slug, file }: z.infer<z.ZodObject<typeof IDEA_FIELDS>>,
): Promise<GivenIdea | undefined> {
  if ([idea, slug, file].filter((one) => one !== undefined).length > 1)
    throw badRequest("Give the idea in one way, not both: as its text, its slug or a file.");
  if (slug !== undefined) return findByName(gate, slug);
  if (idea !== undefined && !/\s/.test(idea) && !UNSPACED.test(idea))
    throw badField("idea", "is only one word", { hint: "Give a sentence, or name a known idea by its slug." });
  if (file === undefined) return idea === undefined ? undefined : { text: idea };
  gate.files.add(file);
  return { text: await readIdea(createReadStream(resolve(gate.root, file)), file) };
}

/** A folder and a pitch stay as they are, and a person who names their idea may expect its hardened text. */
export function remarkOnForges(idea: StoredIdea | undefined): Block[] {
  const runId = idea?.events.findLast(({ kind }) => kind === "forge")?.runId;
  if (!runId) return [];
  const start = idea.folder ? `the text in ${idea.folder}` : "its pitch";
  return [paragraph(`Run ${runId} has forged ${idea.slug} already. This starts from ${start}, not from that result.`)];
}

/** A discovered idea starts from its pitch, which its findings are about. Any other starts from its latest version. */
export function startingPoint(stored: StoredIdea): {
  idea: string;
  ideaId: string;
  findings: Finding[];
  remarks: Block[];
} {
  const { id, slug, discovered, versions } = stored;
  const idea = discovered ? pitchText(discovered) : required(versions.at(-1), `the text of ${slug}`);
  const remarks = discovered
    ? remarkOnForges(stored)
    : [labelled(`The latest version of ${slug}`, shortened(oneLine(idea), 300))];
  return { idea, ideaId: id, findings: discovered?.support ?? [], remarks };
}

export async function readIdeasIn(
  gate: PrivacyGate,
  name: string,
  limits?: Parameters<typeof readIdeaList>[2],
): Promise<string[]> {
  gate.files.add(name);
  return gate.screen(await readIdeaList(createReadStream(resolve(gate.root, name)), name, limits));
}

export const missingIdea = (): InputError => badField("idea", "is missing");
