import { ORCHESTRATOR, SetupError } from "@ideasmith/protocol";
import { paragraph, spendText, summaryOf } from "@ideasmith/reports";
import { type CommandResult, EXIT } from "../command-result.ts";
import type { Context } from "../context.ts";
import { followToRest, missingRolesError } from "../roles.ts";
import { inSession } from "../session.ts";
import { readSettings } from "../settings.ts";

export async function cancel(context: Context): Promise<CommandResult> {
  return inSession(context, await readSettings(context), async (session) => {
    const { client } = session;
    const state = await client.read(context.operands[0]);
    const { id } = state;
    if (!state.finished) {
      await client.cancel(id);
      if ((await client.missingRoles([ORCHESTRATOR])).length > 0) {
        const { message, hint } = missingRolesError([ORCHESTRATOR]);
        throw new SetupError(`${message} The cancellation is stored, and takes effect once one is.`, { hint });
      }
    }
    const summary = summaryOf(await followToRest(session, id, Number.POSITIVE_INFINITY), false);
    const what = summary.status === "cancelled" ? "is cancelled" : `was already ${summary.status}`;
    return {
      exit: EXIT.done,
      json: summary,
      result: [paragraph(`Run ${id} ${what}. Spent: ${spendText(summary.spend)}`)],
    };
  });
}
