import { paragraph, spendText } from "@ideasmith/reports";
import { type CommandResult, EXIT } from "../command-result.ts";
import type { Context } from "../context.ts";

export async function run({ connect, operands: [id = ""] }: Context): Promise<CommandResult> {
  const summary = await (await connect()).cancel(id);
  const what = summary.status === "cancelled" ? "is cancelled" : `was already ${summary.status}`;
  const result = [paragraph(`Run ${id} ${what}. Spent: ${spendText(summary.spend)}`)];
  return { exit: EXIT.completed, json: summary, result };
}
