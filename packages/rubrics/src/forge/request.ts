import { badField, badRequest, type ForgeInput, type ForgeRequest, Mode, sourcesNamed } from "@ideasmith/protocol";
import { DEFAULT_AXES } from "./axes.ts";

export const OWN_OBJECTION = "the founder's own objection";

function evidenceOf({ evidence, note }: ForgeInput): ForgeRequest["evidence"] {
  if (note === undefined) return evidence;
  const weaknesses = [{ name: OWN_OBJECTION, text: note, isGap: false }, ...(evidence?.weaknesses ?? [])];
  return { findings: [], pivots: [], ...evidence, weaknesses: weaknesses.slice(0, 20) };
}

export function resolveForge(input: ForgeInput): ForgeRequest {
  const { idea, founder, figures, panel = false, force = false, constraint = [], axes = [...DEFAULT_AXES] } = input;
  const modes = Mode.options.filter((one) => one === input.mode || input[one]);
  if (modes.length > 1) throw badRequest(`A forge cannot be both ${modes[1]} and ${modes[0]}.`);
  const [mode = "full"] = modes;
  const judging = input.judging ?? (mode === "full" ? "both-orders" : "single");
  const language = input.language ?? null;
  const { ideaId, research, sources } = input;
  if (sourcesNamed(sources)?.length && !research)
    throw badField("sources", "a forge asks none unless it is to research");
  const researched = { evidence: evidenceOf(input), sources: research ? sourcesNamed(sources) : undefined };
  const constraints = [constraint].flat();
  return {
    kind: "forge",
    idea,
    mode,
    judging,
    panel,
    force,
    constraints,
    language,
    axes,
    ideaId,
    founder,
    figures,
    ...researched,
  };
}
