import { list, paragraph } from "@ideasmith/reports";
import { SETTINGS_FILE, writeDiscoveryStarters, writeStarterSettings } from "@ideasmith/workspace";
import { type CommandResult, EXIT } from "../command-result.ts";
import type { Context } from "../context.ts";

export async function init({ cwd, flags }: Context): Promise<CommandResult> {
  const outcomes = Object.entries({
    [SETTINGS_FILE]: writeStarterSettings(cwd),
    ...writeDiscoveryStarters(cwd, flags.workflow ?? false),
  });
  const items = outcomes.map(([label, written]) => ({
    label,
    text: written ? "written, with its settings explained" : "already exists, and was left as it is",
  }));
  const files = outcomes.flatMap(([name, written]) => (written ? [name] : []));
  return {
    exit: EXIT.done,
    json: { files },
    result: [
      list(items),
      paragraph("Name your rivals and customer channels in the config, then run `ideasmith discover`."),
    ],
  };
}
