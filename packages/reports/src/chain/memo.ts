import type { ChainIdea, ChainReport, Citation, DiagnosisReport, ForgeReport } from "@ideasmith/protocol";
import { DIMENSIONS, distinct, findingText, oneLine, shortened, speaking } from "@ideasmith/rubrics";
import { type Block, heading, labelled, list, paragraph, section, warning } from "../blocks.ts";
import { basisText, headlineBlocks, scoreText } from "../diagnosis/report.ts";
import { citationItem, failureBlocks } from "../findings.ts";
import { citedBy } from "../forge/evidence.ts";
import { adviceBlocks, runLine } from "../forge/memo.ts";
import { resultBlocks } from "../forge/result.ts";

const MOST = { sources: 5, seed: 400 };

/** Those that the diagnosis or the last critic rested on come first. */
function sourcesOf({ diagnosis, forge }: ChainIdea): Citation[] {
  const behindWeaknesses = diagnosis.findings.filter((finding) =>
    diagnosis.weak_dimensions.some(({ source_value_cited }) => source_value_cited === findingText(finding)),
  );
  const texts = forge ? [forge.gauntlet ?? { cites: [] }, ...forge.rounds.flatMap(({ exchanges }) => exchanges)] : [];
  const argued = texts.flatMap(({ cites }) => citedBy(forge ?? {}, cites));
  const all = [...behindWeaknesses, ...argued, ...diagnosis.findings].flatMap(({ sources }) =>
    sources.filter(({ secondHand }) => !secondHand).slice(0, 1),
  );
  return distinct(all, ({ url, title }) => url ?? title).slice(0, MOST.sources);
}

function stoppedBlocks({ weak_dimensions, pivot_options }: DiagnosisReport): Block[] {
  const why = weak_dimensions
    .filter(({ score }) => score !== null)
    .map(({ dimension, score, root_cause_type, failure_mode }) => ({
      label: `${DIMENSIONS[dimension].name} (${score}, ${root_cause_type})`,
      text: failure_mode,
    }));
  return [
    paragraph("So nothing was spent on a forge."),
    ...section("How it would fail", [list(why)]),
    ...section("What could be tried instead", [list(pivot_options.map(({ description }) => description))]),
  ];
}

/** The forge's memo, with the diagnosis as one more line among its verdicts. */
function forgedPage(examined: ChainIdea, forge: ForgeReport): Block[] {
  const { shown_score: score, verdict } = examined.diagnosis;
  const say = speaking(forge.translation);
  return [
    heading(1, forge.name),
    ...adviceBlocks(forge, verdict && score !== null ? say("scored", { score }) : ""),
    ...examined.diagnosis.warnings.filter((text) => !forge.result.warnings.includes(text)).map(warning),
    ...section(say("sources"), [list(sourcesOf(examined).map(citationItem))]),
  ];
}

/** For an idea that the diagnosis stopped, or whose forge is of format 1 and so has no memo. */
function diagnosedPage(examined: ChainIdea): Block[] {
  const { diagnosis, forge } = examined;
  const sources = sourcesOf(examined);
  const scale = diagnosis.verdict ? "" : "The scale runs to 100, over six dimensions. ";
  return [
    heading(1, `Decision memo: ${forge?.name ?? diagnosis.idea_slug}`),
    ...headlineBlocks(diagnosis),
    labelled("Verdict", `${scoreText(diagnosis)}. ${scale}${basisText(diagnosis)}`),
    ...diagnosis.warnings.map(warning),
    labelled("You began with", shortened(oneLine(diagnosis.idea.replace(/^#+ +(.*)/gm, "$1:")), MOST.seed)),
    ...(forge ? resultBlocks(forge) : stoppedBlocks(diagnosis)),
    ...section("Open questions", [list(diagnosis.open_questions)]),
    heading(2, "Sources"),
    sources.length > 0 ? list(sources.map(citationItem)) : paragraph("Research gave none."),
  ];
}

const pageOn = (idea: ChainIdea): Block[] => [
  ...(idea.forge?.verdict ? forgedPage(idea, idea.forge) : diagnosedPage(idea)),
  ...failureBlocks(idea.diagnosis.toolErrors),
];

/** One page for each idea. */
export function memoBlocks(report: ChainReport): Block[] {
  const { ideas, discovery } = report;
  const parts = [discovery, ...ideas.flatMap(({ diagnosis, forge }) => [diagnosis, forge])].flatMap(
    (part) => part?.files.slice(0, 1) ?? [],
  );
  const nothing = [
    heading(1, "Decision memo"),
    paragraph("Discovery found no new idea, so there was none to diagnose or forge."),
  ];
  const translation = ideas[0]?.forge?.translation;
  return [
    ...(ideas.length > 0 ? ideas.flatMap(pageOn) : nothing),
    ...(discovery?.warnings.map((text) => labelled("From discovery", text)) ?? []),
    runLine({ ...report, translation }),
    ...section(speaking(translation)("inFull"), [list(parts)]),
  ];
}
