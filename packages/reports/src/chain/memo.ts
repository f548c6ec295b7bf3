import type { ChainIdea, ChainReport, Citation, DiagnosisReport, ForgeReport } from "@ideasmith/protocol";
import {
  counted,
  DIMENSIONS,
  distinct,
  findingText,
  isFatal,
  oneLine,
  STAGE_NAMES,
  shortened,
} from "@ideasmith/rubrics";
import { spendText } from "../amounts.ts";
import { type Block, heading, labelled, list, paragraph, quote, section, warning } from "../blocks.ts";
import { basisText, headlineBlocks, scoreText } from "../diagnosis/report.ts";
import { citationItem, failureBlocks } from "../findings.ts";
import { citedBy, concernList } from "../forge/evidence.ts";

const MOST = { sources: 5, risks: 3, seed: 400 };

/** Those that the diagnosis or the last critic rested on come first. */
function sourcesOf({ diagnosis, forge }: ChainIdea): Citation[] {
  const behindWeaknesses = diagnosis.findings.filter((finding) =>
    diagnosis.weak_dimensions.some(({ source_value_cited }) => source_value_cited === findingText(finding)),
  );
  const texts = forge ? [forge.gauntlet, ...forge.rounds.flatMap(({ exchanges }) => exchanges)] : [];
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

function forgedBlocks(forge: ForgeReport): Block[] {
  const { result, gauntlet, closingCheck } = forge;
  const { what, withWhom, howMany, days, cost, stopIf } = result.cheapestTest;
  const [preferred] = closingCheck.outcome === "final-not-preferred" ? closingCheck.readings : [];
  const unchecked = result.checkBeforeRepeating;
  const changes = result.changes.map((one) => one.change + (one.stage === "axis" ? "" : ` Because: ${one.objection}`));
  return [
    heading(2, result.pivot ? "The hardened idea (a pivot)" : "The hardened idea"),
    quote(result.idea),
    ...(preferred && preferred.picked !== "seed"
      ? [paragraph(`The closing check preferred ${STAGE_NAMES[preferred.picked]}:`), quote(preferred.text)]
      : []),
    ...(unchecked.length > 0 ? [labelled("Check before repeating", unchecked.join("; "))] : []),
    heading(2, "What changed, and why"),
    changes.length > 0 ? list(changes) : paragraph("Nothing changed."),
    ...section("The weaknesses, now", [concernList(forge)]),
    heading(2, "Test this first"),
    labelled("The riskiest assumption", gauntlet.riskiestAssumption),
    list([
      { label: "The cheapest test", text: what },
      { label: "With whom", text: withWhom },
      { label: "How many", text: howMany },
      { label: `Its cost, over ${counted(days, "day")}`, text: cost },
      { label: "Stop if", text: stopIf },
      ...gauntlet.openRisks.slice(0, MOST.risks).map((text) => ({ label: "Also open", text })),
    ]),
  ];
}

function pageOn(examined: ChainIdea): Block[] {
  const { diagnosis, forge } = examined;
  const sources = sourcesOf(examined);
  const scoredAs = forge ? " That is the idea as it came in: the hardened one has not been scored." : "";
  return [
    heading(1, `Decision memo: ${forge?.name ?? diagnosis.idea_slug}`),
    ...headlineBlocks(diagnosis),
    labelled(
      "Verdict",
      `${scoreText(diagnosis)}. ${diagnosis.verdict ? "" : "The scale runs to 100, over six dimensions. "}${basisText(diagnosis)}${scoredAs}${forge && isFatal(diagnosis) ? " It was forged only because you forced it." : ""}`,
    ),
    ...[...new Set([...diagnosis.warnings, ...(forge?.result.warnings ?? [])])].map(warning),
    labelled("You began with", shortened(oneLine(diagnosis.idea.replace(/^#+ +(.*)/gm, "$1:")), MOST.seed)),
    ...(forge ? forgedBlocks(forge) : stoppedBlocks(diagnosis)),
    ...section("Open questions", [list(diagnosis.open_questions)]),
    heading(2, "Sources"),
    sources.length > 0 ? list(sources.map(citationItem)) : paragraph("Research gave none."),
    ...failureBlocks(diagnosis.toolErrors),
  ];
}

/** One page for each idea. */
export function memoBlocks({ ideas, discovery, runId, date, spend }: ChainReport): Block[] {
  const parts = [discovery, ...ideas.flatMap(({ diagnosis, forge }) => [diagnosis, forge])].flatMap(
    (part) => part?.files.slice(0, 1) ?? [],
  );
  const nothing = [
    heading(1, "Decision memo"),
    paragraph("Discovery found no new idea, so there was none to diagnose or forge."),
  ];
  return [
    ...(ideas.length > 0 ? ideas.flatMap(pageOn) : nothing),
    ...(discovery?.warnings.map((text) => labelled("From discovery", text)) ?? []),
    paragraph(`Run ${runId}, on ${date}. ${spendText(spend)}${parts.length > 0 ? " In full:" : ""}`),
    list(parts),
  ];
}
