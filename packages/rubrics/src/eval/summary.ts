import type {
  Arm,
  ArmComparison,
  ArmSummary,
  Comparison,
  Control,
  EvalReport,
  Product,
  Rate,
  Referee,
  Trial,
} from "@ideasmith/protocol";
import { isFarOver, WORD_LIMITS } from "../forge/word-limits.ts";
import { sum } from "../lists.ts";
import { shareAFamily, smallModelWarning } from "../model-names.ts";
import { required } from "../required.ts";
import { counted, listed, wordCount } from "../text/segments.ts";
import { CONTROLS, REFEREE_NAMES } from "./controls.ts";
import { advisingArms } from "./plan.ts";
import { findingOf, rateOf } from "./rates.ts";
import { shareSpent, tokensOf } from "./spend.ts";

/** With fewer, even a 70% share of wins does not clear 50%. */
const FEWEST_IDEAS = 25;

const productOf = ({ products }: Trial, arm: Arm): Product | undefined => products.find((one) => one.arm === arm);

function flawsOf(products: Product[]): ArmSummary["flaws"] {
  const checks = products.flatMap(({ flaw }) => flaw ?? []);
  if (checks.length === 0) return null;
  const rate = (holds: (check: (typeof checks)[number]) => boolean): Rate =>
    rateOf(checks.filter(holds).length, checks.length);
  return {
    named: rate(({ namedBy }) => namedBy !== null),
    repaired: rate(({ repaired }) => repaired),
    kept: rate(({ kept }) => kept),
    repairedAndKept: rate(({ repaired, kept }) => repaired && kept),
  };
}

function armSummaryOf(arm: Arm, trials: readonly Trial[]): ArmSummary {
  const products = trials.flatMap((trial) => productOf(trial, arm) ?? []);
  const mean = (of: (product: Product) => number): number => sum(products.map(of)) / products.length;
  return {
    arm,
    calls: mean(({ spend }) => spend.calls),
    tokens: mean(({ spend }) => tokensOf(spend)),
    usd: products.some(({ spend }) => spend.usd === null) ? null : mean(({ spend }) => spend.usd ?? 0),
    seconds: mean(({ seconds }) => seconds),
    words: mean(({ text }) => wordCount(text)),
    flaws: flawsOf(products),
  };
}

function comparisonOf(arm: Arm, rival: Arm, all: readonly ArmComparison[]): Comparison {
  const bouts = all.filter((bout) => bout.rival === rival);
  const [wins = 0, ties = 0, losses = 0] = ["win", "tie", "loss"].map(
    (one) => bouts.filter(({ outcome }) => outcome === one).length,
  );
  const rate = rateOf(wins + ties / 2, bouts.length);
  return {
    arm,
    rival,
    wins,
    ties,
    losses,
    splits: bouts.filter(({ split }) => split).length,
    rate,
    finding: findingOf(rate),
  };
}

/** What a referee does wrong, if anything. */
export function faultsOf(referee: Referee, controls: readonly Control[]): string[] {
  const faults = controls
    .filter((one) => one.referee === referee && !one.passed)
    .map(({ name }) => CONTROLS[name].fault);
  const so = referee === "judge" ? "Its verdicts cannot be trusted." : "The findings here cannot be trusted.";
  return faults.length > 0 ? [`In the controls, ${REFEREE_NAMES[referee]} ${listed(faults)}. ${so}`] : [];
}

function shortOfTheForge(trials: readonly Trial[]): string[] {
  const short = trials.filter((trial) => {
    const [refined, forge] = [productOf(trial, "refined"), productOf(trial, "forge")];
    return refined && forge && shareSpent(refined.spend, forge.spend) < 1;
  });
  return short.length > 0
    ? [`On ${counted(short.length, "idea")}, refining reached its last round before it had spent what the forge did.`]
    : [];
}

/** A text that is still too long when it is asked for again is kept. The seed is the founder's, and has no limit. */
function overTheLimit(trials: readonly Trial[]): string[] {
  const long = trials
    .flatMap(({ products }) => products)
    .filter(({ arm, text }) => arm !== "seed" && isFarOver(wordCount(text), WORD_LIMITS.idea));
  if (long.length === 0) return [];
  const arms = listed([...new Set(long.map(({ arm }) => arm))]);
  return [
    `${counted(long.length, "text")} of ${arms} ran past the limit of ${WORD_LIMITS.idea} words, so the arms did not compete at one length.`,
  ];
}

type Evidence = Pick<EvalReport, "trials" | "controls" | "models">;

function warningsOf({ trials, controls, models: { argued, judged, evaluated } }: Evidence): string[] {
  const ofTrials = [
    ...(controls.some(({ referee }) => referee === "evaluator")
      ? []
      : ["The evaluator had no controls, so nothing says that it can judge."]),
    ...([argued, evaluated].some(({ length }) => length > 1)
      ? ["A model was changed in mid-run, and the results from before and after are pooled."]
      : []),
    ...(trials.length < FEWEST_IDEAS
      ? [`With ${counted(trials.length, "idea")}, only a very large difference can show.`]
      : []),
    ...(shareAFamily(evaluated, [...argued, ...judged])
      ? ["The evaluator is of one family with the models that it judges, and may share their taste."]
      : []),
    ...shortOfTheForge(trials),
    ...overTheLimit(trials),
  ];
  return [
    ...faultsOf("evaluator", controls),
    ...faultsOf("judge", controls),
    ...smallModelWarning([...argued, ...judged, ...evaluated]),
    ...(trials.length > 0 ? ofTrials : []),
  ];
}

/** What the trials say, whether they are all of a run's or those so far. */
export function findingsOf(
  evidence: Evidence,
): Pick<EvalReport, "warnings" | "comparisons" | "adviceComparisons" | "arms"> {
  const { trials } = evidence;
  const arms = trials[0]?.products.map(({ arm }) => arm) ?? [];
  const lastAgainstEach = (among: Arm[], bouts: ArmComparison[]): Comparison[] =>
    among.slice(0, -1).map((rival) => comparisonOf(required(among.at(-1), "the last arm"), rival, bouts));
  return {
    warnings: warningsOf(evidence),
    comparisons: lastAgainstEach(
      arms,
      trials.flatMap(({ bouts }) => bouts),
    ),
    adviceComparisons: lastAgainstEach(
      advisingArms(arms),
      trials.flatMap(({ adviceBouts = [] }) => adviceBouts),
    ),
    arms: arms.map((arm) => armSummaryOf(arm, trials)),
  };
}
