import { badField, InputName } from "@ideasmith/protocol";
import { heading, numbersBlocks, outdatedMemo, paragraph } from "@ideasmith/reports";
import { type CommandResult, EXIT } from "../command-result.ts";
import type { Context } from "../context.ts";

const HINT = "Write digits alone, with a point before any decimals: price=1200.50, or price=39:49:59 for a range.";

/** A comma may mark thousands or decimals, so it is not guessed at. */
function parseSetting(typed: string): [string, number | object] {
  const [name = "", text = ""] = typed.split(/=(.*)/s).map((part) => part.trim());
  const parts = text.split(":");
  if (![1, 3].includes(parts.length) || !parts.every((part) => /^\s*-?(\d+\.?\d*|\.\d+)\s*$/.test(part)))
    throw badField("set", `${name} needs a number, not "${text}"`, { hint: HINT });
  const [low, likely = low, high = low] = parts.map(Number);
  return [name, { low, likely, high }];
}

export async function run(context: Context<{ set?: string[]; reset?: boolean }>): Promise<CommandResult> {
  const { set, reset } = context.fields;
  const [name = ""] = context.operands;
  const options = { set: set && Object.fromEntries(set.map(parseSetting)), reset };
  const { slug, runId, numbers, outdatesMemo } = await (await context.connect()).ideas.numbers(name, options);
  const none = `${slug} has no numbers. To give it some, --set each of ${InputName.options.join(", ")}.`;
  const outdated = outdatesMemo ? [outdatedMemo(runId)] : [];
  return {
    exit: EXIT.completed,
    json: numbers,
    result: numbers
      ? [heading(1, `The numbers of ${slug}`), ...outdated, ...numbersBlocks(numbers)]
      : [paragraph(none)],
    notice: context.flags.json ? outdated : [],
  };
}
