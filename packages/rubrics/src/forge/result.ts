import type { Change, Contender, ForgeReport, ForgeResult, Match } from "@ideasmith/protocol";
import { required } from "../required.ts";
import { unsourced } from "../text/unsourced.ts";
import { wordsChanged } from "../text/word-diff.ts";
import { winsOf } from "./bracket.ts";
import { type Proceedings, warningsOf } from "./warnings.ts";

const MOST_CHANGES = 4;

export function championOf({ contenders, rounds }: Pick<ForgeReport, "contenders" | "rounds">): Contender {
  const champion = contenders.find(({ id }) => id === rounds.at(-1)?.judge.winner);
  return required(champion, "the champion");
}

/** The changes in the champion's line that rewrote the most words, in the order they were made. */
function changesOf(proceedings: Proceedings, champion: Contender): Change[] {
  const { seed, rounds, gauntlet } = proceedings;
  const wins = winsOf(champion.id, rounds);
  const axis = { before: seed, after: champion.text, change: champion.rationale };
  const edits = [
    { round: 0, stage: "axis" as const, objection: champion.axis, ...axis },
    ...wins.map(({ round, judge, carryForward }) => ({
      round,
      stage: "match" as const,
      objection: judge.objection,
      ...carryForward,
    })),
    { round: wins.length + 1, stage: "gauntlet" as const, objection: gauntlet.objection, ...gauntlet.edit },
  ];
  return edits
    .filter(({ before, after }) => before !== after)
    .map((edit) => ({ ...edit, size: wordsChanged(edit.before, edit.after) }))
    .sort((first, second) => second.size - first.size)
    .slice(0, MOST_CHANGES)
    .sort((first, second) => first.round - second.round)
    .map(({ round, stage, objection, change }) => ({ round, stage, objection, change }));
}

/** The latest round first; within a round, winners before losers, and then the higher total. */
function furthestKeepingIntent(matches: readonly Match[]): ForgeResult["keptIntent"] {
  const [best] = matches
    .flatMap(({ round, variants, judge }) =>
      Object.entries(variants).map(([id, text]) => ({
        variant: { contender: Number(id), round, text },
        kept: judge.keepsIntent[id],
        won: Number(judge.winner === Number(id)),
        total: judge.scores[id]?.total ?? 0,
      })),
    )
    .filter(({ kept }) => kept)
    .sort((a, b) => b.variant.round - a.variant.round || b.won - a.won || b.total - a.total);
  return best?.variant ?? null;
}

export function resultOf(proceedings: Proceedings, cheapestTest: ForgeResult["cheapestTest"]): ForgeResult {
  const { seed, constraints, gauntlet, rounds, evidence } = proceedings;
  const quotes = evidence?.findings.flatMap(({ sources }) => sources.map(({ quote }) => quote)) ?? [];
  const champion = championOf(proceedings);
  const pivot = gauntlet.intent.user === "changed" || gauntlet.intent.mechanism === "changed";
  return {
    idea: gauntlet.amendedIdea,
    champion: champion.id,
    changes: changesOf(proceedings, champion),
    cheapestTest,
    warnings: warningsOf(proceedings, pivot),
    pivot,
    keptIntent: pivot ? furthestKeepingIntent(rounds) : null,
    checkBeforeRepeating: unsourced(gauntlet.amendedIdea, [seed, ...constraints, ...quotes].join("\n")),
  };
}
