import { type Causes, InputError } from "@ideasmith/protocol";
import { paragraph } from "@ideasmith/reports";
import { diagnosisCalls } from "@ideasmith/rubrics";
import { rememberFolder, type Subject } from "@ideasmith/workspace";
import { runBatch } from "../batch.ts";
import { type CommandResult, endingOfError } from "../command-result.ts";
import type { Context } from "../context.ts";
import { allEnding, type Outcome, readShelf } from "../diagnosis/all.ts";
import { causesOf, diagnosingOf, subjectFor } from "../diagnosis/asking.ts";
import { NOTHING_TO_SPEND, offlineEnding, withoutScores } from "../diagnosis/offline.ts";
import { ideaGiven } from "../idea-given.ts";
import { launch, usualOf } from "../launch.ts";
import { inSession } from "../session.ts";
import { readSettings } from "../settings.ts";
import { sourcesFor } from "../sources.ts";

/** Where no dimension is weak, or nothing can be added to what the rules say, no model is needed or asked for. */
function needsNoCall({ flags }: Context, subject: Subject, causes: Causes): boolean {
  const request = {
    kind: "diagnose" as const,
    ...subject,
    causes,
    pivots: flags.pivots ?? true,
    force: false,
    sources: flags.sources === "none" ? [] : null,
    language: null,
  };
  return flags.offline === true || diagnosisCalls(request).every(({ count }) => count === 0);
}

async function diagnoseOne(context: Context): Promise<CommandResult> {
  const { cwd, flags } = context;
  const causes = causesOf(context);
  const given = await ideaGiven(context);
  const subject = await subjectFor(context, given);
  if (needsNoCall(context, subject, causes)) {
    if (!("folder" in given)) throw withoutScores();
    return flags.estimate ? NOTHING_TO_SPEND : offlineEnding(cwd, given.folder, subject, causes);
  }
  if ("folder" in given && !flags.estimate) rememberFolder(cwd, given.folder);
  const settings = await readSettings(context);
  const usual = await usualOf(context, settings);
  return inSession(context, settings, async (session) => {
    const { sources, remarks } = await sourcesFor(session);
    return launch(
      session,
      { kind: "diagnose", ...subject, ...diagnosingOf(context), sources, ...usual.terms },
      usual,
      remarks,
    );
  });
}

async function diagnoseAll(context: Context): Promise<CommandResult> {
  const { cwd, flags, operands } = context;
  if (operands.length > 0) throw new InputError(`--all takes every folder, so "${operands[0]}" has no place.`);
  const causes = causesOf(context);
  const { read, unread } = await readShelf(context.gate);
  const paid = read.filter(({ subject }) => !needsNoCall(context, subject, causes));
  for (const { gate } of paid) context.gate.include(gate);
  const conclude = async (endings: CommandResult[]): Promise<CommandResult> => {
    const outcomes: Outcome[] = endings.map((ending, index) => ({ folder: paid[index]?.folder ?? "", ending }));
    for (const { folder, subject } of read.filter((one) => !paid.includes(one))) {
      outcomes.push({ folder, ending: await offlineEnding(cwd, folder, subject, causes).catch(endingOfError) });
    }
    return allEnding([...outcomes, ...unread]);
  };
  if (paid.length === 0) return flags.estimate ? NOTHING_TO_SPEND : conclude([]);

  const settings = await readSettings(context);
  const usual = await usualOf(context, settings);
  return inSession(context, settings, async (session) => {
    const { sources, remarks } = await sourcesFor(session);
    const submissions = paid.map(({ subject }) => ({
      kind: "diagnose" as const,
      ...subject,
      ...diagnosingOf(context),
      sources,
      ...usual.terms,
    }));
    const setAside = unread.map(({ folder }) => paragraph(`${folder} cannot be read, and is left out.`));
    return runBatch(session, submissions, [...usual.preface, ...remarks, ...setAside], conclude);
  });
}

export const diagnose = (context: Context): Promise<CommandResult> =>
  context.flags.all ? diagnoseAll(context) : diagnoseOne(context);
