import { createReadStream } from "node:fs";
import { basename, resolve } from "node:path";
import { addAbortSignal } from "node:stream";
import { InputError } from "@ideasmith/protocol";
import { didYouMean } from "@ideasmith/rubrics";
import { folderMeant, ideaFolders, ideaFrom, type KnownIdea, Ledger, readIdea } from "@ideasmith/workspace";
import type { Context } from "./context.ts";

/** An idea in words, one that has a folder, or one that a discovery proposed. */
export type Given = { text: string } | { folder: string } | { discovered: KnownIdea };

/** No idea is one word of this kind, and a mistyped slug should not be paid for as if it were. */
const LOOKS_LIKE_A_NAME = /^[\w.~\\/-]+$/;

function byName({ cwd, command }: Context, typed: string): Given | undefined {
  const folder = folderMeant(cwd, typed);
  if (folder) return { folder };
  if (/\s/.test(typed)) return undefined;
  const { ideas } = new Ledger(cwd);
  const discovered = ideas.get(typed.normalize());
  if (discovered) return { discovered };
  // A path given as the idea would buy a run about a file name.
  if (/\.(md|markdown|txt)$/i.test(typed))
    throw new InputError(`${typed} looks like a file, not an idea.`, { hint: "To read a file, put --file before it." });
  if (!LOOKS_LIKE_A_NAME.test(typed)) return undefined;
  const near = didYouMean(typed, [...ideaFolders(cwd).map((one) => basename(one)), ...ideas.keys()]);
  // A forge has always taken one word for an idea, and intake then asks for more.
  if (command === "forge" && !near && !/[-\\/]/.test(typed)) return undefined;
  throw new InputError(`There is no idea or folder "${typed}" here.`, {
    hint: near ?? "Give a slug under memory/ideas, an idea's folder, or the idea itself in a sentence.",
  });
}

export async function ideaGiven(context: Context): Promise<Given> {
  const { command, operands, flags, cwd, stdin, signal } = context;
  const unknown = operands.find((word) => /^--?[a-z][\w-]*(=|$)/i.test(word));
  if (unknown)
    throw new InputError(`Bad usage: unknown option '${unknown}'`, {
      hint: `\`ideasmith ${command} --help\` lists the options.`,
    });
  if (flags.file !== undefined && operands.length > 0) throw new InputError("Give the idea or --file, not both.");
  const typed = operands.join(" ");
  if ((flags.file ?? typed) === "-")
    return { text: await readIdea(addAbortSignal(signal, stdin()), "The idea on standard input") };
  if (flags.file !== undefined) return { text: await readIdea(createReadStream(resolve(cwd, flags.file)), flags.file) };
  if (operands.length === 0)
    throw new InputError("The idea is missing.", { hint: `Try: ideasmith ${command} "your idea"` });
  return (typed.trim() && byName(context, typed)) || { text: ideaFrom(typed) };
}
