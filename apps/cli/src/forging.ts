import { Constraints, type ForgeSubmission, Judging } from "@ideasmith/protocol";
import { SETTINGS_FILE } from "@ideasmith/workspace";
import type { Context } from "./context.ts";
import { checked, type Settings } from "./settings.ts";

/** How a forge is to go, by the flags and the settings. `kept` are the constraints of an earlier run. */
export function forgingOf(
  { flags, gate }: Context,
  settings: Settings,
  kept: string[] = [],
): Pick<ForgeSubmission, "mode" | "judging" | "panel" | "force" | "constraint" | "axes"> {
  const { constraints = [], mode, judging, panel, axes } = settings.file.forge ?? {};
  if (constraints.length > 0 || axes) gate.files.add(SETTINGS_FILE);
  return {
    mode: (flags.lite && "lite") || (flags.full && "full") || mode,
    judging: checked("--judging", Judging, flags.judging) ?? judging,
    panel: flags.panel ?? panel,
    force: flags.force,
    constraint: checked("--constraint", Constraints, [
      ...new Set([...kept, ...constraints, ...(flags.constraint ?? [])]),
    ]),
    axes,
  };
}
