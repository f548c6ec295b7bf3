import { list, paragraph } from "@ideasmith/reports";
import { type CommandResult, EXIT } from "../command-result.ts";
import type { Context } from "../context.ts";

export async function run({ connect, fields }: Context<{ workflow?: boolean }>): Promise<CommandResult> {
  const outcomes = Object.entries((await connect()).init(fields));
  const items = outcomes.map(([label, written]) => ({
    label,
    text: written ? "written, with its settings explained" : "already exists, and was left as it is",
  }));
  return {
    exit: EXIT.completed,
    json: { files: outcomes.flatMap(([name, written]) => (written ? [name] : [])) },
    result: [
      list(items),
      paragraph("Name your rivals and customer channels in the config, then run `ideasmith discover`."),
    ],
  };
}
