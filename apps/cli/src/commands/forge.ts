import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { addAbortSignal } from "node:stream";
import { Constraints, type ForgeSubmission, InputError, Judging } from "@ideasmith/protocol";
import { present } from "@ideasmith/rubrics";
import { ideaFrom, readIdea, readIdeaList } from "@ideasmith/workspace";
import { forgeBatch } from "../batch.ts";
import type { Context } from "../context.ts";
import type { Ending } from "../ending.ts";
import { launch, usualOf } from "../launch.ts";
import { inSession } from "../session.ts";
import { checked, readSettings, type Settings } from "../settings.ts";

async function ideaOf({ operands, flags, cwd, stdin, signal }: Context): Promise<string> {
  const unknown = operands.find((word) => /^--?[a-z][\w-]*(=|$)/i.test(word));
  if (unknown) {
    throw new InputError(`Bad usage: unknown option '${unknown}'`, {
      hint: "`ideasmith forge --help` lists the options.",
    });
  }
  if (flags.file !== undefined && operands.length > 0) throw new InputError("Give the idea or --file, not both.");
  const typed = operands.join(" ");
  if ((flags.file ?? typed) === "-") return readIdea(addAbortSignal(signal, stdin()), "The idea on standard input");
  if (flags.file !== undefined) return readIdea(createReadStream(resolve(cwd, flags.file)), flags.file);
  if (operands.length === 0) throw new InputError("The idea is missing.", { hint: 'Try: ideasmith forge "your idea"' });
  // A path given as the idea would buy a tournament about a file name.
  if (/^\S+\.(md|markdown|txt)$/i.test(typed)) {
    throw new InputError(`${typed} looks like a file, not an idea.`, { hint: "To read a file, put --file before it." });
  }
  return ideaFrom(typed);
}

/** All of a submission but its idea and its terms. */
function shapeOf({ flags }: Context, settings: Settings): Omit<ForgeSubmission, "idea"> {
  const { constraints, mode, judging, panel, axes } = settings.file.forge ?? {};
  return {
    kind: "forge",
    mode: (flags.lite && "lite") || (flags.full && "full") || mode,
    judging: checked("--judging", Judging, flags.judging) ?? judging,
    panel: flags.panel ?? panel,
    force: flags.force,
    constraint: checked("--constraint", Constraints, [...(constraints ?? []), ...(flags.constraint ?? [])]),
    axes,
  };
}

async function ideasOf(context: Context): Promise<string[]> {
  const { flags, operands, cwd } = context;
  if (flags.each === undefined) {
    if (flags.parallel !== undefined) throw new InputError("--parallel goes with --each.");
    return [await ideaOf(context)];
  }
  if (operands.length > 0)
    throw new InputError(`--each takes its ideas from the file, so "${operands[0]}" has no place.`);
  return readIdeaList(createReadStream(resolve(cwd, flags.each)), flags.each);
}

export async function forge(context: Context): Promise<Ending> {
  const settings = await readSettings(context);
  const shape = shapeOf(context, settings);
  const ideas = await ideasOf(context);
  const usual = await usualOf(context, settings);
  const submissions = ideas.map((idea) => ({ ...shape, ...usual.terms, idea }));

  return inSession(context, settings, (session) =>
    context.flags.each === undefined
      ? launch(session, present(submissions[0], "the idea"), usual)
      : forgeBatch(session, submissions, usual.preface),
  );
}
