import { paragraph, spendText } from "@ideasmith/workspace";
import type { Context } from "../context.ts";
import { type Ending, EXIT } from "../ending.ts";
import { inSession } from "../session.ts";
import { readSettings } from "../settings.ts";
import { summaryOf } from "../summary.ts";

export async function cancel(context: Context): Promise<Ending> {
  return inSession(context, await readSettings(context), async ({ client }) => {
    const { id } = await client.read(context.operands[0]);
    const summary = summaryOf(await client.cancel(id), false);
    const what = summary.status === "cancelled" ? "is cancelled" : `was already ${summary.status}`;
    return {
      exit: EXIT.done,
      json: summary,
      result: [paragraph(`Run ${id} ${what}. Spent: ${spendText(summary.spend)}`)],
    };
  });
}
