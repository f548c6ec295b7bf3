import {
  type Arm,
  type ArmSummary,
  type Comparison,
  type EvalReport,
  type EvalRequest,
  notesOf,
  type Rate,
  type Referee,
  type RunState,
  type Trial,
} from "@ideasmith/protocol";
import { CONTROLS, counted, evalReportOf, PASS_MARK, REFEREE_NAMES, subjectOf } from "@ideasmith/rubrics";
import { dollars, spendText } from "../amounts.ts";
import {
  type Block,
  capitalised,
  heading,
  labelled,
  list,
  paragraph,
  quote,
  section,
  table,
  warning,
} from "../blocks.ts";
import type { JobReport } from "../job-report.ts";

const ARMS: Record<Arm, string> = {
  seed: "the idea as it was given",
  chat: "one call that asks an adviser for a verdict, a better version and a test",
  revised: "one critique and one revision of the idea",
  quick: "the forge with one writer and no tournament",
  best: "the best of the contenders, picked by one judge",
  refined: "that best one, critiqued and revised until it had spent what the forge spent",
  bracket: "the winner of the bracket, with no edit",
  forge: "the forge",
};

const percent = (share: number): string => `${Math.round(share * 100)}%`;
const intervalText = ({ low, high }: Rate): string => `${Math.round(low * 100)} to ${percent(high)}`;
export const rateText = (rate: Rate): string => `${percent(rate.count / rate.of)} (${intervalText(rate)})`;

function comparisonTable(title: string, comparisons: Comparison[] = []): Block[] {
  const rows = comparisons.map(({ rival, wins, ties, losses, splits, rate, finding }) =>
    [rival, wins, splits > 0 ? `${ties} (${splits} split)` : ties, losses, rateText(rate), finding].map(String),
  );
  return section(title, [table(["Against", "Wins", "Ties", "Losses", "Share won", "Finding"], rows)]);
}

export function comparisonBlocks({ comparisons, adviceComparisons, trials }: EvalReport): Block[] {
  const [first] = comparisons;
  if (!first) return [];
  const ideas = counted(trials.length, "idea");
  return [
    ...comparisonTable(`The whole advice of ${adviceComparisons?.[0]?.arm}, on ${ideas}`, adviceComparisons),
    ...comparisonTable(`${capitalised(first.arm)} against each other arm, on ${ideas}, by the text alone`, comparisons),
    paragraph(
      'A win or a loss takes both orders, and a split is a tie in which they disagreed. A tie counts as half. Where the 95% interval holds 50%, a difference is "not shown", which does not mean that there is none.',
    ),
  ];
}

const PLOT_STEPS = 40;
const LABEL_WIDTH = 18;

function plotOf(comparisons: Comparison[]): Block[] {
  const at = (share: number): number => Math.round(share * PLOT_STEPS);
  const line = ({ arm, rival, rate: { count, of, low, high } }: Comparison): string => {
    const marks = Array.from({ length: PLOT_STEPS + 1 }, (_, step) => {
      if (step === at(count / of)) return "●";
      const isWithin = at(low) <= step && step <= at(high);
      return step === at(0.5) ? (isWithin ? "┼" : "│") : isWithin ? "─" : " ";
    });
    return `${`${arm} v ${rival}`.padEnd(LABEL_WIDTH)}${marks.join("")}`.trimEnd();
  };
  const axis = `${"".padEnd(LABEL_WIDTH)}${"0%".padEnd(at(0.5) - 1)}${"50%".padEnd(at(0.5) - 2)}100%`;
  return comparisons.length > 0 ? [{ kind: "verbatim", text: [...comparisons.map(line), axis].join("\n") }] : [];
}

function costBlocks({ arms }: EvalReport): Block[] {
  const row = ({ arm, calls, tokens, usd, seconds, words }: ArmSummary): string[] => [
    arm,
    String(Number(calls.toFixed(1))),
    Math.round(tokens).toLocaleString("en"),
    usd === null ? "not known" : dollars(usd),
    `${Math.round(seconds)} s`,
    String(Math.round(words)),
  ];
  if (arms.length === 0) return [];
  return [
    heading(2, "What each arm took, for one idea"),
    table(["Arm", "Calls", "Tokens", "Cost", "Time in calls", "Words"], arms.map(row)),
    list(arms.filter(({ arm }) => arm !== "forge").map(({ arm }) => ({ label: arm, text: ARMS[arm] }))),
  ];
}

function flawBlocks({ arms }: EvalReport): Block[] {
  const cell = (rate: Rate): string => `${rate.count} of ${rate.of} (${intervalText(rate)})`;
  const rows = arms.flatMap(({ arm, flaws }) =>
    flaws ? [[arm, ...[flaws.named, flaws.repaired, flaws.kept, flaws.repairedAndKept].map(cell)]] : [],
  );
  if (rows.length === 0) return [];
  const ofSeed = arms.some(({ arm }) => arm === "seed")
    ? " The seed is unchanged, so any repair or lost intent in its row is the evaluator's error."
    : "";
  return [
    heading(2, "The planted flaws"),
    table(["Arm", "Flaw named", "Flaw repaired", "Intent kept", "Repaired and kept"], rows),
    paragraph(`The ideas are model-written, and these counts are model-labelled, by the evaluator.${ofSeed}`),
  ];
}

export function controlBlocks({ controls }: EvalReport): Block[] {
  if (controls.length === 0) return [];
  const referees: Referee[] = [...new Set(controls.map(({ referee }) => referee))];
  const rows = Object.entries(CONTROLS).map(([name, { asks }]) => [
    asks,
    ...controls
      .filter((one) => one.name === name)
      .map(({ right, of, passed }) => `${right} of ${of}${passed ? "" : ", FAILED"}`),
  ]);
  return [
    heading(2, "The controls"),
    table(["Control", ...referees.map((referee) => capitalised(REFEREE_NAMES[referee]))], rows),
    paragraph(
      `Each is passed at ${percent(PASS_MARK)}. They are easy: a pass shows that a model can judge at all, not that it judges well.`,
    ),
  ];
}

/** All that stands under the plot. */
export function measureBlocks(report: EvalReport): Block[] {
  const { runId, date, mode, models, spend, trials } = report;
  const who = Object.entries(models).flatMap(([did, names]) =>
    names.length > 0 ? [`${names.join(", ")} ${did}`] : [],
  );
  return [
    ...costBlocks(report),
    ...flawBlocks(report),
    ...controlBlocks(report),
    heading(2, "How this was made"),
    paragraph(
      `Run ${runId}, on ${date}${trials.length > 0 ? `, in ${mode} mode` : ""}: ${who.join("; ")}. ${spendText(spend)}`,
    ),
  ];
}

export const evalBlocks = (report: EvalReport): Block[] => [
  heading(1, `Evaluation, ${report.date}`),
  ...report.warnings.map(warning),
  ...comparisonBlocks(report),
  ...plotOf(report.comparisons),
  ...measureBlocks(report),
];

export function trialBlocks({ idea, planted, products, bouts, adviceBouts = [] }: Trial): Block[] {
  const ours = products.at(-1)?.arm;
  return [
    quote(idea),
    ...(planted ? [labelled("The planted flaw", planted.flaw), labelled("The intent", planted.intent)] : []),
    ...products.flatMap(({ arm, text, advice, flaw }) => {
      const onAdvice = adviceBouts.find(({ rival }) => rival === arm);
      const bout = bouts.find(({ rival }) => rival === arm);
      const fate = `Flaw ${flaw?.repaired ? "repaired" : "not repaired"}, intent ${flaw?.kept ? "kept" : "lost"}`;
      const items = [
        ...(bout?.grounds.map((text, order) => ({ label: `With ${ours} as ${order === 0 ? "A" : "B"}`, text })) ?? []),
        ...(flaw?.namedBy ? [{ label: "It named the flaw", text: flaw.namedBy }] : []),
        ...(flaw ? [{ label: fate, text: flaw.grounds }] : []),
      ];
      return [
        heading(3, bout ? `${arm}: a ${bout.outcome} for ${ours}` : arm),
        ...(arm === "seed" ? [] : [quote(text)]),
        list(items),
        ...(advice ? [paragraph("Its whole advice:"), quote(advice)] : []),
        list(
          onAdvice?.grounds.map((grounds) => ({ label: `A ${onAdvice.outcome} against this`, text: grounds })) ?? [],
        ),
      ];
    }),
  ];
}

export const wholeEvalBlocks = (report: EvalReport): Block[] => [
  ...evalBlocks(report),
  ...report.trials.flatMap((trial, index) => section(`Idea ${index + 1}`, trialBlocks(trial))),
];

function activityOfEval(state: RunState, { ideas, controls }: EvalRequest): string | undefined {
  if (state.finished) return undefined;
  const [tested] = notesOf(state, "controls");
  if (ideas.length === 0 || (controls.length > 0 && !tested)) return "the controls";
  const alarm = tested?.controls.some(({ passed }) => !passed) ? ", after a FAILED control" : "";
  return `the arms, with ${notesOf(state, "trial").length} of ${ideas.length} ideas done${alarm}`;
}

export const EVAL_REPORT: JobReport<"eval"> = {
  name: "Evaluation",
  title: (request) =>
    subjectOf(request) +
    (request.ideas.length > 0 ? `, in ${request.forge.mode} mode: ${request.arms.join(", ")}` : ""),
  progress: (state, request) => ({ name: undefined, matches: [], activity: activityOfEval(state, request) }),
  soFar: (state, request) => (state.notes.size > 0 ? evalBlocks(evalReportOf(state, request)).slice(1) : []),
  summary: evalBlocks,
  whole: wholeEvalBlocks,
  mainFile: () => "Every text, and the evaluator's grounds",
};
