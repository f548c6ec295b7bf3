import type { TeamContext } from "@ideasmith/protocol";
import { data, numbered } from "./data.ts";

const lines = (name: string, items: readonly string[]): string[] =>
  items.length > 0 ? [data(name, items.map((item) => `- ${item.replace(/\s+/g, " ")}`).join("\n"))] : [];

/** What writers and judges of discovered ideas know of the team. */
export function teamBriefing({ profile, portfolio, focus, constraints, language, today }: TeamContext): string[] {
  const product = profile
    ? [
        data("the product", `${profile.name}\n${profile.description}`),
        ...(profile.documents ? [data("from its documents", profile.documents)] : []),
        ...lines("its stack", profile.stack),
        ...(profile.components.length > 0 ? [numbered("its components", profile.components)] : []),
        ...lines("shipped lately", profile.shipped),
        ...lines("its backlog", profile.backlog),
      ]
    : lines("the team's products", portfolio);
  return [
    ...product,
    ...lines("focus", focus),
    ...lines("constraints", constraints),
    data("today", today),
    data("language", language),
  ];
}
