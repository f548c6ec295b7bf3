import {
  type Change,
  type CheapestTest,
  type Contender,
  type ForgeReport,
  type ForgeResult,
  hasTournament,
  type IntentCheck,
  type Match,
  type NumbersAndTest,
  type Stage,
  type Version,
  type WithTournament,
} from "@ideasmith/protocol";
import { required } from "../required.ts";
import { unsourced } from "../text/unsourced.ts";
import { wordsChanged } from "../text/word-diff.ts";
import { winsOf } from "./bracket.ts";
import { speaking } from "./phrases.ts";
import { type Proceedings, warningsOf } from "./warnings.ts";

/** The version that the numbers, the test and the memo are about. */
export interface BestVersion extends Version {
  stage: Stage;
  openRisks: string[];
}

export const changedParts = (intent: IntentCheck): string[] =>
  (["user", "mechanism"] as const).filter((part) => intent[part] === "changed");

const MOST_CHANGES = 4;

export function championOf({ contenders, rounds }: Pick<ForgeReport, "contenders" | "rounds">): Contender {
  const champion = contenders.find(({ id }) => id === rounds.at(-1)?.judge.winner);
  return required(champion, "the champion");
}

/** The changes in the champion's line that rewrote the most words, in the order they were made. */
function changesOf(proceedings: WithTournament<Proceedings>, upTo: Stage): Change[] {
  const { seed, rounds, gauntlet } = proceedings;
  const champion = championOf(proceedings);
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
    .slice(0, { seed: 0, champion: 1, final: edits.length }[upTo])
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

function describeTest({ translation }: Proceedings, test: NumbersAndTest["test"]): CheapestTest {
  return { ...test, howMany: String(test.planned), stopIf: speaking(translation)("stopIf", test) };
}

export function resultOf(proceedings: Proceedings, best: BestVersion, planned: NumbersAndTest): ForgeResult {
  const { seed, constraints, founder = "", rounds, evidence } = proceedings;
  const quotes = evidence?.findings.flatMap(({ sources }) => sources.map(({ quote }) => quote)) ?? [];
  const changed = changedParts(planned.intent);
  const pivot = changed.length > 0;
  const isPlayed = hasTournament(proceedings);
  return {
    idea: best.text,
    picked: best.stage,
    business: best.business,
    riskiestAssumption: planned.riskiestAssumption,
    openRisks: best.openRisks,
    champion: isPlayed ? championOf(proceedings).id : null,
    changes: isPlayed ? changesOf(proceedings, best.stage) : [],
    cheapestTest: describeTest(proceedings, planned.test),
    warnings: warningsOf(proceedings, changed),
    pivot,
    keptIntent: pivot ? furthestKeepingIntent(rounds) : null,
    checkBeforeRepeating: unsourced(best.text, [seed, founder, ...constraints, ...quotes].join("\n")),
  };
}
