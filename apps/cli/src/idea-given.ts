import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { addAbortSignal } from "node:stream";
import { InputError } from "@ideasmith/protocol";
import { didYouMean } from "@ideasmith/rubrics";
import {
  folderMeant,
  ideaFolders,
  ideaFrom,
  type KnownIdea,
  LEDGER_FILE,
  Ledger,
  readIdea,
  readIdeaList,
} from "@ideasmith/workspace";
import type { Context } from "./context.ts";

/** An idea in words, one that has a folder, or one that a discovery proposed. */
export type Given = { text: string } | { folder: string } | { discovered: KnownIdea };

/** In these scripts a whole sentence has no spaces. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const DOCUMENT = /\.(md|markdown|txt|rtf|pdf|docx?|odt|pages|pptx?|xlsx?|[ct]sv|json|ya?ml|html?)$/i;

/** No idea is one word, and a mistyped slug or a file's name should not be paid for as if it were. */
function isAName(typed: string): boolean {
  if (typed.length > 255) return false;
  const words = typed.split(/\s+/).length;
  // "Linter for package.json" is an idea, and "my pitch deck.pdf" is not.
  if (DOCUMENT.test(typed)) return words <= (/\.(pdf|docx?|odt|pages|pptx?|xlsx?)$/i.test(typed) ? 4 : 2);
  return words === 1 && /[\p{L}\p{N}./~]/u.test(typed) && (!UNSPACED.test(typed) || /^[.~/\\]/.test(typed));
}

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

function byName({ cwd, gate }: Context, typed: string): Given | undefined {
  const folder = folderMeant(cwd, typed);
  if (folder) return { folder };
  if (isFile(resolve(cwd, typed))) {
    throw new InputError(`${typed} is a file, not an idea.`, { hint: "To read a text file, put --file before it." });
  }
  if (/\s/.test(typed) && !isAName(typed)) return undefined;
  const { ideas } = new Ledger(cwd);
  const discovered = ideas.get(typed.normalize());
  if (discovered) {
    gate.files.add(LEDGER_FILE);
    return { discovered };
  }
  if (!isAName(typed)) return undefined;
  const documents = readdirSync(cwd).filter((name) => DOCUMENT.test(name));
  const near = didYouMean(typed, [...ideaFolders(cwd).map((one) => basename(one)), ...ideas.keys(), ...documents]);
  const ways = "Give the idea in a sentence, a known idea's slug or folder, or a text file after --file.";
  throw new InputError(`There is no such idea or file: "${typed}".`, { hint: near ?? ways });
}

export async function ideaGiven(context: Context): Promise<Given> {
  const { command, operands, flags, cwd, gate, stdin, signal } = context;
  const unknown = operands.find((word) => /^--?[a-z][\w-]*(=|$)/i.test(word));
  if (unknown)
    throw new InputError(`Bad usage: unknown option '${unknown}'`, {
      hint: `\`ideasmith ${command} --help\` lists the options.`,
    });
  if (flags.file !== undefined && operands.length > 0) throw new InputError("Give the idea or --file, not both.");
  const typed = operands.join(" ");
  if ((flags.file ?? typed) === "-")
    return { text: await readIdea(addAbortSignal(signal, stdin()), "The idea on standard input") };
  if (flags.file !== undefined) {
    gate.files.add(flags.file);
    return { text: await readIdea(createReadStream(resolve(cwd, flags.file)), flags.file) };
  }
  if (operands.length === 0)
    throw new InputError("The idea is missing.", { hint: `Try: ideasmith ${command} "your idea"` });
  return (typed.trim() && byName(context, typed.trim())) || { text: ideaFrom(typed) };
}

export async function ideaListGiven(
  { cwd, gate }: Context,
  name: string,
  limits?: Parameters<typeof readIdeaList>[2],
): Promise<string[]> {
  gate.files.add(name);
  return gate.screen(await readIdeaList(createReadStream(resolve(cwd, name)), name, limits));
}
