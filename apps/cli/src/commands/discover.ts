import type { CommandResult } from "../command-result.ts";
import type { Context } from "../context.ts";
import { discoveryOf, wishOf } from "../discovery/asking.ts";
import { launch, usualOf } from "../launch.ts";
import { inSession } from "../session.ts";
import { readSettings } from "../settings.ts";

export async function discover(context: Context): Promise<CommandResult> {
  const settings = await readSettings(context);
  const usual = await usualOf(context, settings);
  return inSession(context, settings, async (session) => {
    const { submission, remarks } = await discoveryOf(session, wishOf(session), usual);
    return launch(session, submission, usual, remarks);
  });
}
