import { type Citation, type ForgeReport, InputName, type MemoPart, type Verdicts } from "@ideasmith/protocol";
import {
  formatFigures,
  losesMoney,
  OWN_OBJECTION,
  required,
  type Say,
  shortened,
  speaking,
  WORD_LIMITS,
  wordCount,
} from "@ideasmith/rubrics";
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

function verdicts(report: ForgeReport, say: Say, diagnosis: string): Block[] {
  const { memo, result, cautions = [] } = report;
  const onDiagnosis = `${diagnosis} ${memo?.onDiagnosis ?? ""}`.trim();
  const { asGiven, asGivenReason, best, bestReason } = required(report.verdict, "the verdicts");
  const { assumed, verdict: assessed } = required(report.assessment, "the assessment");
  return [
    labelled(say("asGiven"), `${say(asGiven)} ${asGivenReason}`),
    ...(best ? [labelled(say(result.pivot ? "bestPivot" : "best"), `${say(best)} ${bestReason}`)] : []),
    ...(asGiven === assessed ? [] : [paragraph(say("revised", { verdict: say(assessed) }))]),
    ...(result.picked === "seed" ? [paragraph(say("unchanged"))] : []),
    ...(onDiagnosis ? [labelled(say("diagnosis"), onDiagnosis)] : []),
    ...(assumed ? [labelled(say("assumed"), assumed)] : []),
    ...cautions.map(warning),
  ];
}

/** As its writer laid it out. Items that follow each other make one list. */
function written(parts: MemoPart[]): Block[] {
  const blocks: Block[] = [];
  for (const part of parts) {
    const last = blocks.at(-1);
    if (part.kind === "heading") blocks.push(heading(2, part.text));
    else if (part.kind === "paragraph") blocks.push(paragraph(part.text));
    else if (last?.kind === "list") last.items.push({ text: part.text });
    else blocks.push(list([part.text]));
  }
  return blocks;
}

/** Advice that lacks the test cannot be trusted to hold the best version or its sums either. */
const bestVersion = ({ result, memo }: ForgeReport, say: Say): Block[] =>
  memo?.givesTest ? [] : section(say(result.pivot ? "bestPivot" : "best"), [quote(result.idea)]);

/** In place of the advice, where that could not be written. */
function market({ result, assessment }: ForgeReport, say: Say): Block[] {
  const facts = assessment?.facts.slice(0, 2).map((fact) => factItem(fact, say)) ?? [];
  const risks = result.openRisks?.slice(0, 2).map((text) => ({ label: say("risk"), text })) ?? [];
  return section(say("market"), [list([...facts, ...risks])]);
}

function sums({ numbers, memo, translation }: ForgeReport, say: Say): Block[] {
  if (!numbers) return [paragraph(say("noBusiness"))];
  const [outcome, deciding] = resultSentences(numbers, translation);
  if (memo?.givesTest) {
    if (numbers.customersNeeded === null) return [warning(outcome)];
    return losesMoney(numbers) ? [warning(say("fallsShort"))] : [];
  }
  const figures = formatFigures(numbers, translation?.locale);
  const inputs = InputName.options.map((name) => `${capitalised(say(name))}: ${figures[name]}.`);
  const texts = [[...inputs, guessesText(numbers, translation)].join(" "), `${outcome} ${deciding}`];
  return section(
    say("numbers"),
    texts.map((text) => paragraph(text.trim())),
  );
}

const withoutStop = (text = ""): string => text.replace(/[.。]$/, "");

function nextSteps({ result: { cheapestTest: test }, verdict, memo }: ForgeReport, say: Say): Block[] {
  if (memo?.givesTest) return [];
  const values = { ...test, counts: withoutStop(test.counts), cost: withoutStop(test.cost) };
  return section(say(verdict?.best === "drop" ? "nextIfDropped" : "next"), [
    labelledList({
      [say("firstCheck")]: test.firstCheck,
      [say("thenTest")]: `${test.what} (${withoutStop(test.withWhom)}) ${say("effort", values)}`,
      [say("decide")]: say("lines", values),
    }),
  ]);
}

function ownObjection({ result }: ForgeReport, say: Say): Block[] {
  const own = result.weaknesses?.find(({ name }) => name === OWN_OBJECTION);
  return own ? [labelled(say(own.fate === "unknown" ? "open" : own.fate), own.grounds)] : [];
}

/** It has no figure, which beside the writer's own would leave a reader asking which to believe. */
function smallPrint({ numbers, memo }: ForgeReport, say: Say): Block {
  const input = memo?.givesTest && numbers?.decidingInput;
  return paragraph([...(input ? [say("deciding", { input: say(input) })] : []), say("unchecked")].join(" "));
}

const TITLE_LENGTH = 60;

const sourceLine = ({ title, url }: Citation, index: number): Block => ({
  kind: "paragraph",
  text: `[${index + 1}] ${shortened(title, TITLE_LENGTH)}`,
  link: url ?? undefined,
});

/** Room for the title, the run's line and the name of the transcript. */
const AROUND_THE_ADVICE = 22;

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
  const { memo } = report;
  const body = [
    ...verdicts(report, say, diagnosis),
    ...ownObjection(report, say),
    ...bestVersion(report, say),
    ...(memo ? written(memo.advice) : market(report, say)),
    ...sums(report, say),
    ...nextSteps(report, say),
  ];
  const keepsIntent = memo?.keepsIntent ? [{ label: say("keepsIntent"), text: memo.keepsIntent }] : [];
  const directions = [...(memo?.otherDirections ?? [])];
  const sources = memo?.sources.map(sourceLine) ?? [];
  const page = (): Block[] => [
    ...body,
    ...section(say("others"), [list([...keepsIntent, ...directions])]),
    ...sources,
    smallPrint(report, say),
  ];
  while (directions.length > 0 && lengthOf(page()) > WORD_LIMITS.memo - AROUND_THE_ADVICE) directions.pop();
  return page();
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
