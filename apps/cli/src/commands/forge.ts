import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { addAbortSignal } from "node:stream";
import { Constraints, InputError, Judging, Language, type Submission } from "@ideasmith/protocol";
import { mergeWishes, present } from "@ideasmith/rubrics";
import { type Block, ideaFrom, readIdea, readIdeaList } from "@ideasmith/workspace";
import { attend } from "../attend.ts";
import { forgeBatch } from "../batch.ts";
import type { Context } from "../context.ts";
import { defaultModelOf, MODEL_CHOICES } from "../default-model.ts";
import type { Ending } from "../ending.ts";
import { agreedTo, estimateEnding, goAhead, planBlocks, withoutGoAhead } from "../go-ahead.ts";
import { resumeCommand } from "../next-command.ts";
import { capFlags, pauseEnding } from "../pauses.ts";
import { whileRolesLast } from "../roles.ts";
import { inSession, type Session } from "../session.ts";
import { checked, firstCap, readSettings, type Settings } from "../settings.ts";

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

/** All of a submission but its idea and its models. */
function shapeOf({ flags }: Context, settings: Settings): Omit<Submission, "idea"> {
  const { constraints, mode, judging, panel, axes } = settings.file.forge ?? {};
  return {
    kind: "forge",
    mode: (flags.lite && "lite") || (flags.full && "full") || mode,
    judging: checked("--judging", Judging, flags.judging) ?? judging,
    panel: flags.panel ?? panel,
    force: flags.force,
    constraint: checked("--constraint", Constraints, [...(constraints ?? []), ...(flags.constraint ?? [])]),
    language: checked("--language", Language, flags.language) ?? settings.file.language,
    axes,
    attended: !flags.detach,
    ...firstCap(settings),
  };
}

/** Stores the run without a cap, so that it waits, and a later go-ahead need not repeat the idea. */
async function leaveWaiting(session: Session, { maxUsd, maxCalls, ...submission }: Submission): Promise<Ending> {
  const id = await session.client.submit({ ...submission, attended: true });
  const state = await whileRolesLast(session, (signal) => session.client.follow(id, { signal }));
  return {
    ...pauseEnding(session, state, present(state.waiting, "the wait for a go-ahead")),
    next: resumeCommand(session, id, ...capFlags({ maxUsd, maxCalls })),
  };
}

async function forgeOne(session: Session, submission: Submission, preface: Block[]): Promise<Ending> {
  const plan = await session.client.plan(submission);
  const screen = [...preface, ...(await planBlocks(session, plan))];
  if (session.flags.estimate) return estimateEnding(plan, screen);
  if (!(await goAhead(session, plan, screen))) {
    // A run stored on a model that nobody chose would still use it once the user has set up a better one.
    return preface.length > 0 ? withoutGoAhead(null) : leaveWaiting(session, submission);
  }
  const id = await session.client.submit({ ...submission, ...agreedTo(plan) });
  return attend(session, id, plan.estimate.calls, 0);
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
  // A swarm has a default model of its own.
  const usual = settings.broker ? undefined : await defaultModelOf(context, settings);
  const models = mergeWishes({ model: usual?.model }, settings.standing, settings.asked);
  const submissions = ideas.map((idea) => ({ ...shape, models, idea }));
  const preface = usual?.forWantOfAnother ? MODEL_CHOICES : [];

  return inSession(context, settings, (session) =>
    context.flags.each === undefined
      ? forgeOne(session, present(submissions[0], "the idea"), preface)
      : forgeBatch(session, submissions, preface),
  );
}
