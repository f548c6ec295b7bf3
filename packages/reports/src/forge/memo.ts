import { type ForgeReport, InputName, type Verdicts } from "@ideasmith/protocol";
import { formatFigures, required, type Say, speaking, WORD_LIMITS, wordCount } from "@ideasmith/rubrics";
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
const SPARE = ["payer", "thirdFact", "growth", "secondRisk", "secondFact", "changed", "assumptions", "others"] as const;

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
  const { idea, business, picked, pivot } = result;
  if (picked === "seed") return [heading(2, say("best")), paragraph(say("unchanged"))];
  return [
    heading(2, say(pivot ? "bestPivot" : "best")),
    quote(idea),
    labelledList({
      [say("changed")]: has("changed") && memo?.changed,
      [say("payer")]: has("payer") && business?.payer,
      [say("channel")]: business?.channel,
      [say("growth")]: has("growth") && business?.growth,
      [say("keepsIntent")]: memo?.keepsIntent,
    }),
  ];
}

function sums({ report: { numbers, memo, translation }, say, has }: Page): Block[] {
  if (!numbers) return section(say("numbers"), [paragraph(say("noBusiness"))]);
  const { assumptions = "", inputsShown = [] } = (has("assumptions") && memo) || {};
  const figures = formatFigures(numbers, translation?.locale);
  const unshown = InputName.options.filter((name) => !inputsShown.includes(name));
  const inputs = [assumptions, ...unshown.map((name) => `${capitalised(say(name))}: ${figures[name]}.`)];
  const texts = [[...inputs, guessesText(numbers, translation)], resultSentences(numbers, translation)];
  return section(
    say("numbers"),
    texts.map((parts) => paragraph(parts.filter(Boolean).join(" "))),
  );
}

function market({ report: { memo, assessment, result }, say, has }: Page): Block[] {
  const facts = (memo ?? assessment)?.facts.slice(0, 1 + Number(has("secondFact")) + Number(has("thirdFact"))) ?? [];
  const risks = (memo?.risks ?? result.openRisks ?? []).slice(0, has("secondRisk") ? 2 : 1);
  return section(say("market"), [
    list([...facts.map((fact) => factItem(fact, say)), ...risks.map((text) => ({ label: say("risk"), text }))]),
  ]);
}

const sentence = (text: string): string => (/[\p{L}\p{N}\p{Sc})]$/u.test(text) ? `${text}.` : text);

function nextSteps({ report: { result, verdict }, say }: Page): Block[] {
  const test = result.cheapestTest;
  const counts = test.counts?.replace(/\.$/, "");
  return section(say(verdict?.best === "drop" ? "nextIfDropped" : "next"), [
    labelledList({
      [say("firstCheck")]: test.firstCheck,
      [say("thenTest")]: test.what,
      [say("withWhom")]: `${sentence(test.withWhom)} ${sentence(say("effort", test))}`,
      [say("decide")]: say("lines", { ...test, counts }),
    }),
  ]);
}

const directions = ({ report, say, has }: Page): Block[] =>
  has("others") ? section(say("others"), [list(report.memo?.otherDirections ?? [])]) : [];

/** Room for the title, the run's line and the name of the transcript. */
const AROUND_THE_ADVICE = 40;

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
