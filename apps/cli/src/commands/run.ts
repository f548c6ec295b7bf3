import { InputError, Top } from "@ideasmith/protocol";
import { rememberFolder } from "@ideasmith/workspace";
import type { CommandResult } from "../command-result.ts";
import type { Context } from "../context.ts";
import { diagnosingOf, subjectFor } from "../diagnosis/asking.ts";
import { discoveryOf, wishOf } from "../discovery/asking.ts";
import { forgingOf } from "../forging.ts";
import { ideaGiven } from "../idea-given.ts";
import { launch, usualOf } from "../launch.ts";
import { inSession } from "../session.ts";
import { checked, numeric, readSettings } from "../settings.ts";
import { sourcesFor } from "../sources.ts";

export async function run(context: Context): Promise<CommandResult> {
  const { cwd, flags, operands } = context;
  const given = operands.length > 0 || flags.file !== undefined ? await ideaGiven(context) : undefined;
  const ofDiscovery = (["top", "mode", "product", "focus", "refresh"] as const).find(
    (flag) => flags[flag] !== undefined,
  );
  if (given && ofDiscovery)
    throw new InputError(`With an idea there is no discovery, so --${ofDiscovery} has no place.`);
  const top = checked("--top", numeric(Top), flags.top);
  const settings = await readSettings(context);
  const usual = await usualOf(context, settings);
  const shape = { ...diagnosingOf(context), ...forgingOf(context, settings), ...usual.terms };
  const { idea, dossier } = await subjectFor(context, given);
  if (given && "folder" in given && !flags.estimate) rememberFolder(cwd, given.folder);

  return inSession(context, settings, async (session) => {
    if (given) {
      const { sources, remarks } = await sourcesFor(session);
      return launch(session, { kind: "run", idea, dossier, sources, ...shape }, usual, remarks);
    }
    const { submission, remarks } = await discoveryOf(session, wishOf(session), usual);
    return launch(session, { ...submission, kind: "run", top, dossier, ...shape }, usual, remarks);
  });
}
