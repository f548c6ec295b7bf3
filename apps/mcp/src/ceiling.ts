// It is a model that names each cap, so the one that the user set for the server is a ceiling on it.

import { requireCap } from "@ideasmith/client";
import { badRequest, type Cap, type CapOptions } from "@ideasmith/protocol";
import type { Answer } from "./server.ts";

const LIMITS = ["maxUsd", "maxCalls"] as const;

function lowest(...limits: (number | null | undefined)[]): number | undefined {
  const given = limits.filter((limit) => typeof limit === "number");
  return given.length > 0 ? Math.min(...given) : undefined;
}

/** The half of the cap that is left out stays as it was `agreed`, or else is the ceiling's. */
export function withinCeiling(ceiling: CapOptions, asked: CapOptions, agreed?: Cap | null): CapOptions {
  requireCap(asked);
  const over = LIMITS.find((key) => (asked[key] ?? 0) > (ceiling[key] ?? Number.POSITIVE_INFINITY));
  if (over) throw badRequest(`${over} is above ${ceiling[over]}, the most that the user allows this server.`);
  return Object.fromEntries(LIMITS.map((key) => [key, asked[key] ?? lowest(agreed?.[key], ceiling[key])]));
}

/** For an answer that suggests a cap. */
export function namingCeiling(ceiling: CapOptions, answer: Answer): Answer {
  const set = LIMITS.filter((key) => ceiling[key] !== undefined);
  if (set.length === 0) return answer;
  const lowered = set.flatMap((key) =>
    typeof answer.facts[key] === "number" ? [[key, lowest(answer.facts[key], ceiling[key])]] : [],
  );
  const most = set.map((key) => `${key} ${ceiling[key]}`).join(" and ");
  return {
    ...answer,
    text: `${answer.text}\nThe user allows this server at most ${most} for a run.`,
    facts: { ...answer.facts, ...Object.fromEntries(lowered) },
  };
}
