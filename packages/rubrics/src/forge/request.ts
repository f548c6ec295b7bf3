import { badField, badRequest, type ForgeInput, type ForgeRequest, sourcesNamed } from "@ideasmith/protocol";
import { DEFAULT_AXES } from "./axes.ts";

function evidenceOf({ evidence, note }: ForgeInput): ForgeRequest["evidence"] {
  if (note === undefined) return evidence;
  const weaknesses = [
    { name: "the founder's own objection", text: note, isGap: false },
    ...(evidence?.weaknesses ?? []),
  ];
  return { findings: [], pivots: [], ...evidence, weaknesses: weaknesses.slice(0, 20) };
}

export function resolveForge(input: ForgeInput): ForgeRequest {
  const { idea, lite, full, panel = false, force = false, constraint = [], axes = [...DEFAULT_AXES] } = input;
  const modes = new Set([input.mode, lite && "lite", full && "full"]);
  if (modes.has("lite") && modes.has("full")) throw badRequest("A forge cannot be both lite and full.");
  const mode = modes.has("lite") ? "lite" : "full";
  const judging = input.judging ?? (mode === "full" ? "both-orders" : "single");
  const language = input.language ?? null;
  const { ideaId, research, sources } = input;
  if (sourcesNamed(sources)?.length && !research)
    throw badField("sources", "a forge asks none unless it is to research");
  const researched = { evidence: evidenceOf(input), sources: research ? sourcesNamed(sources) : undefined };
  const constraints = [constraint].flat();
  return { kind: "forge", idea, mode, judging, panel, force, constraints, language, axes, ideaId, ...researched };
}
