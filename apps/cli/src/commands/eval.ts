import {
  Arms,
  ControlCount,
  EvalIdea,
  InputError,
  MOST_EVAL_IDEAS,
  PLANTED_IDEAS,
  PlantedCount,
} from "@ideasmith/protocol";
import type { CommandResult } from "../command-result.ts";
import type { Context } from "../context.ts";
import { forgingOf } from "../forging.ts";
import { ideaListGiven } from "../idea-given.ts";
import { launch, usualOf } from "../launch.ts";
import { ideasRead } from "../plan-screen.ts";
import { inSession } from "../session.ts";
import { checked, numeric, readSettings } from "../settings.ts";

export async function evaluate(context: Context): Promise<CommandResult> {
  const { flags, operands } = context;
  const [file] = operands;
  // `--planted FILE` takes the file for a count.
  const isMixed = typeof flags.planted === "string" && !/^\d/.test(flags.planted);
  if (isMixed || (file === undefined) === (flags.planted === undefined)) {
    throw new InputError("Give either a file with one idea on each line, or --planted for the built-in ideas.");
  }
  const asked = {
    ideas:
      file === undefined ? undefined : await ideaListGiven(context, file, { most: MOST_EVAL_IDEAS, each: EvalIdea }),
    planted: flags.planted === true ? PLANTED_IDEAS : checked("--planted", numeric(PlantedCount), flags.planted),
    arms: checked(
      "--arms",
      Arms,
      flags.arms
        ?.toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean),
    ),
    controls: checked("--controls", numeric(ControlCount), flags.controls),
  };
  const settings = await readSettings(context);
  const usual = await usualOf(context, settings);
  const { force: _, ...forging } = forgingOf(context, settings);
  return inSession(context, settings, (session) =>
    launch(
      session,
      { kind: "eval", ...asked, ...forging, ...usual.terms },
      usual,
      asked.ideas && ideasRead([...new Set(asked.ideas)]),
    ),
  );
}
