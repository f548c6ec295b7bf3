import { LOCAL_MODEL } from "@ideasmith/protocol";
import { listed } from "./text/segments.ts";

const SMALL_UP_TO_BILLIONS = 14;

/** Goes by the size in the name ("360M", "8b"). An in-process model that gives none is taken to be small. */
export function isSmallModel(name: string): boolean {
  const [, size, scale] = /(?<![a-z\d.])(\d+(?:\.\d+)?)([mb])(?![a-z\d])/.exec(name.toLowerCase()) ?? [];
  if (size === undefined) return name.startsWith(`${LOCAL_MODEL}/`);
  return scale === "m" ? Number(size) > 1 : Number(size) <= SMALL_UP_TO_BILLIONS;
}

export function smallModelWarning(models: readonly string[]): string[] {
  const small = [...new Set(models)].filter(isSmallModel);
  if (small.length === 0) return [];
  return [
    `This came from a small model (${listed(small)}). It shows how Ideasmith works; do not decide anything on it.`,
  ];
}

/** The first word of the name, without its publisher: "claude", "qwen", "gpt". */
function familyOf(name: string): string {
  return /\p{L}+/u.exec(name.toLowerCase().replace(/^.*[/\\]/, ""))?.[0] ?? name;
}

export function shareAFamily(these: readonly string[], those: readonly string[]): boolean {
  return these.some((name) => those.map(familyOf).includes(familyOf(name)));
}
