import { type Arm, badRequest, type EvalRequest, PLANTED_IDEAS } from "@ideasmith/protocol";
import { listed, READINGS_OF_A_CASE, required } from "@ideasmith/rubrics";
import type { CommandResult } from "../command-result.ts";
import type { Context } from "../context.ts";
import { type Fields, withEvaluator } from "../fields.ts";
import { launch } from "../launch.ts";

type EvalFlags = Omit<Fields<"eval">, "planted" | "arms"> & { planted?: string | true; arms?: string };

function advice({ forge, ideas, arms, controls, referees }: EvalRequest): string[] {
  if (ideas.length === 0) return [];
  const ofControls = READINGS_OF_A_CASE * controls.length * referees.length;
  const savers = [forge.mode === "full" && "--lite", arms.length > 2 && "--arms", ofControls > 0 && "--controls"];
  const cheaper = listed(savers.flatMap((flag) => flag || []));
  return [
    ...(ofControls > 0
      ? [`The first ${ofControls} calls are controls, which test whether the models can judge at all.`]
      : []),
    `${cheaper && `${cheaper} can make it cheaper. `}\`ideasmith show\` prints the results so far.`,
  ];
}

export async function run(context: Context<EvalFlags>): Promise<CommandResult> {
  const { planted, arms, ...fields } = context.fields;
  const [file] = context.operands;
  // `--planted FILE` takes the file for a count.
  if ((typeof planted === "string" && !/^\d/.test(planted)) || (file === undefined) === (planted === undefined))
    throw badRequest("Give either a file with one idea on each line, or --planted for the built-in ideas.");
  const prepared = await (await context.connect()).prepare({
    kind: "eval",
    ...withEvaluator(fields),
    file,
    planted: planted === undefined ? undefined : planted === true ? PLANTED_IDEAS : Number(planted),
    arms: arms === undefined ? undefined : ((arms.toLowerCase().match(/[^\s,]+/g) ?? []) as Arm[]),
  });
  return launch(context, prepared, advice(required(prepared.preview, "the plan").request));
}
