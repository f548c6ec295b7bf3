import { type ForgeReport, InputName, type Verdicts } from "@ideasmith/protocol";
import { formatFigures, OWN_OBJECTION, required, type Say, speaking, WORD_LIMITS, wordCount } from "@ideasmith/rubrics";
import { costText } from "../amounts.ts";
import {
  type Block,
  capitalised,
  heading,
  type Item,
  labelled,
  labelledList,
  list,
  paragraph,
  quote,
  section,
  warning,
} from "../blocks.ts";
import { factItem } from "./assessment.ts";
import { guessesText, resultSentences } from "./numbers.ts";

/** What a long memo does without, in this order. The transcript has all of it. */
const SPARE = ["secondDirection", "secondRisk", "secondFact", "afterwards", "changed", "others"] as const;

interface Page {
  report: ForgeReport;
  say: Say;
  has(part: (typeof SPARE)[number]): boolean;
}

function verdicts({ report, say }: Page, diagnosis: string): Block[] {
  const onDiagnosis = `${diagnosis} ${report.memo?.onDiagnosis ?? ""}`.trim();
  const { asGiven, asGivenReason, best, bestReason } = required(report.verdict, "the verdicts");
  const { assumed } = required(report.assessment, "the assessment");
  return [
    labelled(say("asGiven"), `${say(asGiven)} ${asGivenReason}`),
    ...(best ? [labelled(say("best"), `${say(best)} ${bestReason}`)] : []),
    ...(onDiagnosis ? [labelled(say("diagnosis"), onDiagnosis)] : []),
    ...(assumed ? [labelled(say("assumed"), assumed)] : []),
    ...(report.cautions ?? []).map(warning),
  ];
}

function bestVersion({ report: { result, memo }, say, has }: Page): Block[] {
  const { idea, picked, pivot, weaknesses } = result;
  const own = weaknesses?.find(({ name }) => name === OWN_OBJECTION);
  return [
    heading(2, say(pivot ? "bestPivot" : "best")),
    picked === "seed" ? paragraph(say("unchanged")) : quote(idea),
    ...(has("changed") && memo?.changed ? [paragraph(memo.changed)] : []),
    ...(own ? [labelled(say(own.fate === "unknown" ? "open" : own.fate), own.grounds)] : []),
    ...(memo?.keepsIntent ? [labelled(say("keepsIntent"), memo.keepsIntent)] : []),
  ];
}

function sums({ report: { numbers, memo, translation }, say }: Page): Block[] {
  if (!numbers) return section(say("numbers"), [paragraph(say("noBusiness"))]);
  const figures = formatFigures(numbers, translation?.locale);
  const listed = InputName.options.map((name) => `${capitalised(say(name))}: ${figures[name]}.`).join(" ");
  const texts = [
    [memo?.assumptions || listed, guessesText(numbers, translation)],
    resultSentences(numbers, translation),
  ];
  return section(
    say("numbers"),
    texts.map((parts) => paragraph(parts.filter(Boolean).join(" "))),
  );
}

function market({ report: { memo, assessment, result }, say, has }: Page): Block[] {
  const facts = (memo ?? assessment)?.facts.slice(0, has("secondFact") ? 2 : 1) ?? [];
  const risks = (memo?.risks ?? result.openRisks ?? []).slice(0, has("secondRisk") ? 2 : 1);
  return section(say("market"), [
    list([...facts.map((fact) => factItem(fact, say)), ...risks.map((text) => ({ label: say("risk"), text }))]),
  ]);
}

const withoutStop = (text = ""): string => text.replace(/[.。]$/, "");

function nextSteps({ report: { result, verdict, memo }, say, has }: Page): Block[] {
  const test = result.cheapestTest;
  const values = { ...test, counts: withoutStop(test.counts), cost: withoutStop(test.cost) };
  return section(say(verdict?.best === "drop" ? "nextIfDropped" : "next"), [
    labelledList({
      [say("firstCheck")]: memo?.firstCheck ?? test.firstCheck,
      [say("thenTest")]: `${memo?.test ?? `${test.what} (${withoutStop(test.withWhom)})`} ${say("effort", values)}`,
      [say("decide")]: [say("lines", values), has("afterwards") && memo?.afterwards].filter(Boolean).join(" "),
    }),
  ]);
}

const directions = ({ report: { memo }, say, has }: Page): Block[] =>
  has("others") && memo
    ? section(say("others"), [list(memo.otherDirections.slice(0, has("secondDirection") ? 2 : 1))])
    : [];

/** Room for the title, the run's line and the name of the transcript. */
const AROUND_THE_ADVICE = 30;

const itemText = ({ label = "", text, link = "" }: Item): string => `${label} ${text} ${link && "link"}`;

function textIn(block: Block): string {
  if (block.kind === "list") return block.items.map((item) => `- ${itemText(item)}`).join(" ");
  return "text" in block ? itemText(block) : "";
}

/** Scripts without spaces count by their words, and others also as a word processor would. */
function lengthOf(blocks: Block[]): number {
  const text = blocks.map(textIn).join(" ");
  return Math.max(wordCount(text), text.trim().split(/\s+/).length);
}

/** The memo without its title and its last line. `diagnosis` is a chain's own score. */
export function adviceBlocks(report: ForgeReport, diagnosis = ""): Block[] {
  const say = speaking(report.translation);
  let blocks: Block[] = [];
  for (let spared = 0; spared <= SPARE.length; spared++) {
    const page: Page = { report, say, has: (part) => SPARE.indexOf(part) >= spared };
    blocks = [
      ...verdicts(page, diagnosis),
      ...[bestVersion, sums, market, nextSteps, directions].flatMap((part) => part(page)),
    ];
    if (lengthOf(blocks) <= WORD_LIMITS.memo - AROUND_THE_ADVICE) break;
  }
  return blocks;
}

export function runLine({
  runId,
  date,
  spend,
  translation,
}: Pick<ForgeReport, "runId" | "date" | "spend" | "translation">): Block {
  return paragraph(speaking(translation)("run", { runId, date, calls: spend.calls, cost: costText(spend) }));
}

/** For a list. */
export const verdictsText = ({ asGiven, best }: Verdicts, pivot: boolean): string =>
  `as given: ${asGiven}; best version: ${best ?? "no verdict"}${pivot ? " (a pivot)" : ""}`;
