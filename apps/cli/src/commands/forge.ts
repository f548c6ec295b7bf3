import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { addAbortSignal } from "node:stream";
import { Constraints, InputError, Judging, Language, type Submission } from "@ideasmith/protocol";
import { mergeWishes, present } from "@ideasmith/rubrics";
import { ideaFrom, paragraph, readIdea } from "@ideasmith/workspace";
import { attend } from "../attend.ts";
import type { Context } from "../context.ts";
import { defaultModelOf, MODEL_CHOICES } from "../default-model.ts";
import { type Ending, EXIT } from "../ending.ts";
import { estimateEnding, goAhead, planBlocks } from "../go-ahead.ts";
import { resumeCommand } from "../next-command.ts";
import { capFlags, pauseEnding } from "../pauses.ts";
import { inSession, type Session } from "../session.ts";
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

function submissionOf({ flags }: Context, { file, asked }: Settings, idea: string): Submission {
  const { constraints, mode, judging, panel, axes } = file.forge ?? {};
  return {
    kind: "forge",
    idea,
    mode: (flags.lite && "lite") || (flags.full && "full") || mode,
    judging: checked("--judging", Judging, flags.judging) ?? judging,
    panel: flags.panel ?? panel,
    force: flags.force,
    constraints: checked("--constraint", Constraints, [...(constraints ?? []), ...(flags.constraint ?? [])]),
    language: checked("--language", Language, flags.language) ?? file.language,
    axes,
    maxUsd: asked.maxUsd ?? file.maxUsd,
    maxCalls: asked.maxCalls ?? file.maxCalls,
  };
}

/** Stores the run without a cap, so that it waits, and a later go-ahead need not repeat the idea. */
async function leaveWaiting(session: Session, { maxUsd, maxCalls, ...submission }: Submission): Promise<Ending> {
  const state = await session.client.follow(await session.client.submit(submission), { signal: session.signal });
  return {
    ...pauseEnding(session, state, present(state.waiting, "the wait for a go-ahead")),
    next: resumeCommand(session, state.id, ...capFlags({ maxUsd, maxCalls })),
  };
}

const NO_MODEL_CHOSEN: Ending = {
  exit: EXIT.waiting,
  json: {
    runId: null,
    status: "waiting",
    reason: "go-ahead",
    message: "No model is set up. --yes accepts the local one.",
  },
  notice: [paragraph("Nothing was downloaded or started. To accept the local model, add --yes.")],
};

export async function forge(context: Context): Promise<Ending> {
  const settings = await readSettings(context);
  const wanted = submissionOf(context, settings, await ideaOf(context));
  const { model, forWantOfAnother } = await defaultModelOf(context, settings);
  const submission = { ...wanted, models: mergeWishes({ model }, settings.standing, settings.asked) };

  return inSession(context, settings, async (session) => {
    const plan = await session.client.plan(submission);
    const screen = [...(forWantOfAnother ? MODEL_CHOICES : []), ...(await planBlocks(session, plan))];
    if (context.flags.estimate) return estimateEnding(plan, screen);
    if (!(await goAhead(session, plan, screen))) {
      return forWantOfAnother ? NO_MODEL_CHOSEN : leaveWaiting(session, submission);
    }
    const { maxCalls, maxUsd } = plan.cap;
    const id = await session.client.submit({ ...submission, maxCalls, maxUsd: maxUsd ?? undefined });
    return attend(session, id, plan.estimate.calls, 0);
  });
}
