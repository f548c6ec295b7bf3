import {
  Criterion,
  type DecidedBy,
  type JudgeVerdict,
  type Judging,
  type Reading,
  type Scores,
  type SideReading,
  type Verdict,
} from "@ideasmith/protocol";
import { recordFor } from "../lists.ts";
import { required } from "../required.ts";
import { coinFor } from "../text/coin.ts";

export type Pair<Item = number> = readonly [Item, Item];

/** A reading, with the contenders that its judge saw as A and as B. */
export interface SeatedReading {
  order: Pair;
  reading: Reading;
}

/** The orders in which a judge reads a pair. `occasion` names the idea and the match. */
export function readingOrders<Item>([first, second]: Pair<Item>, judging: Judging, occasion: string): Pair<Item>[] {
  const [straight, swapped] = [[first, second] as const, [second, first] as const];
  if (judging === "both-orders") return [straight, swapped];
  return [coinFor(occasion) ? straight : swapped];
}

export const totalOf = (scores: Scores): number =>
  Criterion.options.reduce((sum, criterion) => sum + scores[criterion], 0);

const letterOf = (order: Pair, id: number): "a" | "b" => (id === order[0] ? "a" : "b");

const sideOf = ({ order, reading }: SeatedReading, id: number): SideReading => reading[letterOf(order, id)];

function meanScores(readings: readonly SeatedReading[], id: number): Scores & { total: number } {
  const mean = (criterion: Criterion): number =>
    readings.reduce((sum, seated) => sum + sideOf(seated, id).scores[criterion], 0) / readings.length;
  const scores = recordFor(Criterion.options, mean);
  return { ...scores, total: totalOf(scores) };
}

function decide(pair: Pair, readings: readonly SeatedReading[]): { winner: number; decidedBy: DecidedBy } {
  const stands = (id: number): boolean =>
    readings.every(({ order, reading }) => reading.unanswered === letterOf(order, id));
  const rules: [DecidedBy, (id: number) => number][] = [
    ["total", (id) => meanScores(readings, id).total],
    ["robustness", (id) => meanScores(readings, id).robustness],
    ["unrebutted-objection", (id) => Number(stands(id))],
    ["clarity", (id) => meanScores(readings, id).clarity],
  ];
  for (const [decidedBy, merit] of rules) {
    const lead = merit(pair[0]) - merit(pair[1]);
    if (lead !== 0) return { winner: lead > 0 ? pair[0] : pair[1], decidedBy };
  }
  return { winner: Math.min(...pair), decidedBy: "seeding" };
}

/** One judge's verdict, from one reading or from one in each order. */
export function verdictOf(pair: Pair, readings: readonly SeatedReading[]): JudgeVerdict {
  const { winner, decidedBy } = decide(pair, readings);
  const loser = winner === pair[0] ? pair[1] : pair[0];
  const kindness = (seated: SeatedReading): number =>
    totalOf(sideOf(seated, loser).scores) - totalOf(sideOf(seated, winner).scores);
  const kinder = readings.reduce((best, seated) => (kindness(seated) > kindness(best) ? seated : best));
  const each = <Value>(value: (id: number) => Value): Record<string, Value> =>
    Object.fromEntries(pair.map((id) => [id, value(id)]));

  return {
    scores: each((id) => meanScores(readings, id)),
    quotes: each((id) => sideOf(kinder, id).quotes),
    grounds: each((id) => sideOf(kinder, id).grounds),
    keepsIntent: each((id) => readings.every((seated) => sideOf(seated, id).keepsIntent)),
    winner,
    loser,
    decidedBy,
    closeCall: new Set(readings.map((seated) => decide(pair, [seated]).winner)).size > 1,
    preferred: pair.find((id) => readings.every(({ order, reading }) => reading.prefers === letterOf(order, id))),
    objection: sideOf(kinder, loser).objection,
    winningObjection: sideOf(kinder, winner).objection,
  };
}

/** The majority wins, its first judge is the one reported, and every judge's verdict is kept. */
export function panelVerdict(panel: JudgeVerdict[]): Verdict {
  const votesFor = (id: number): number => panel.filter(({ winner }) => winner === id).length;
  const majority = panel.find(({ winner }) => votesFor(winner) > panel.length / 2);
  const reported = required(majority, "a majority on the panel");
  const closeCall = reported.closeCall || votesFor(reported.winner) < panel.length;
  return { ...reported, decidedBy: "panel", closeCall, panel };
}
