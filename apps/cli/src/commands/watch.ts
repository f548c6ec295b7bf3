import type { Run, WatchOptions } from "@ideasmith/client";
import { paragraph } from "@ideasmith/reports";
import { type CommandResult, EXIT, overall } from "../command-result.ts";
import type { Context } from "../context.ts";
import type { Fields } from "../fields.ts";
import { withGoAhead } from "../go-ahead.ts";
import { followRun } from "../launch.ts";

export async function run(context: Context<Fields<"discover"> & WatchOptions>): Promise<CommandResult> {
  const { monthlyUsd, monthlyCalls, once, every, ...fields } = context.fields;
  const terminal = context.terminal.unattended();
  async function onRun(run: Run): Promise<void> {
    const result = await followRun({ ...context, terminal }, run);
    if (!context.signal.aborted) await terminal.end(context.flags.json ? { ...result, result: "" } : result, false);
  }
  const options = { monthlyUsd, monthlyCalls, once, every, onRun };
  const prepared = await (await context.connect()).prepareWatch({ kind: "discover", ...fields }, options);
  return withGoAhead(context, prepared, {
    advice: once ? [] : ["Ctrl-C stops it."],
    async agreed() {
      const outcomes = await prepared.start();
      const { exit, status } = overall(outcomes.map((one) => one.status));
      const reason = outcomes.map((one) => one.reason).join(" ") || "Nothing is due.";
      const runs = outcomes.map(({ status, ...rest }) => ({ ...rest, exit: EXIT[status] }));
      return { exit, json: { runId: null, status, reason, runs }, notice: runs.length > 0 ? [] : [paragraph(reason)] };
    },
  });
}
