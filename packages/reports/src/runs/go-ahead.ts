import type { Estimate, Pause, Plan, Redo, SourceInfo, Spend } from "@ideasmith/protocol";
import { counted, cutTo, listed, oneLine, planFor } from "@ideasmith/rubrics";
import { capText, dollars, spendText } from "../amounts.ts";
import { type Block, heading, labelledList, list, paragraph, warning } from "../blocks.ts";
import { reportFor } from "../jobs.ts";

/** All that a person should know before a go-ahead. */
export interface Preview extends Plan {
  /** Set for a batch, whose estimate and cap are for all its runs. */
  runs?: number;
  /** `seats` is empty for a model that fills them all. */
  models: { name: string; place: string; seats: string[] }[];
  /** No model is set up, so the small local one stands in. */
  modelUnset: boolean;
  /** Who gets its queries. Null while no research agent says what it has, and unset where it does no research. */
  sources?: SourceInfo[] | null;
  /** Where a forge that does no research could do some. */
  researchAt: string[];
  /** Those of which a model gets something. */
  files: string[];
  /** What the privacy gate took out. */
  removed: string;
  downloads: { name: string; megabytes?: number | undefined }[];
  /** Set for a run that has begun. */
  spent?: Spend;
  remarks: Block[];
}

function rangeText({ usd }: Estimate): string {
  if (!usd) return "not known, as a model has no price. So the cap is a number of calls.";
  if (usd.high === 0) return "nothing";
  return `${dollars(usd.low)} to ${dollars(usd.high)}, depending on how long the models think`;
}

function sourcesText(sources: SourceInfo[] | null): string {
  if (!sources) return "whichever sources the research agent has. None is running to say.";
  if (sources.length === 0) return "no source";
  const lines = sources.map(({ name, reaches, budget, readsPages }) => {
    const cited = readsPages ? ", and the pages that it cites" : "";
    return `\n${name} (${reaches}${cited}), up to ${budget} lookups`;
  });
  return `these sources. What they charge is not in the cost or the cap.${lines.join("")}`;
}

export function redoText({ tries, steps, calls, usd }: Redo): string {
  const which = listed(steps.map(({ label, count }) => `${label} (${count})`));
  const cost = usd === null ? "" : `, which cost ${dollars(usd)} the first time`;
  return `up to ${counted(tries.length, "stored result")} that no longer fit this version's plan: ${which}. That is ${counted(calls, "call")}${cost}, and is in the figures above. All other results are reused.`;
}

const researchOffer = (sources: string[]): Block =>
  paragraph(
    `What the models recall of rivals and law will not be checked. Research would check it, by sending searches about the idea to ${listed(sources)}.`,
  );

/** A front end that shows the cap in fields of its own leaves it out here. */
export function goAheadBlocks(preview: Preview, { withCap = true } = {}): Block[] {
  const { request, estimate, cap, models, sources, spent, redo } = preview;
  const items = {
    Models: models
      .map(({ name, place, seats }) => name + place + (seats[0] ? ` for ${seats.join(", ")}` : ""))
      .join("; "),
    Calls: `${planFor(request).isExact(request) && !redo ? "" : "at most "}${estimate.calls}`,
    Cost: rangeText(estimate),
    "Hard cap": withCap && capText(cap),
    "Queries go to": sources !== undefined && sourcesText(sources),
    "A model gets text from": preview.files.join(", "),
    "Taken out of your text": preview.removed,
    "Spent so far": spent && spendText(spent),
    "To ask again": redo && redoText(redo),
    "To download, once": preview.downloads
      .map(({ name, megabytes }) => `${name} (${megabytes ? `${megabytes} MB` : "size not known"})`)
      .join(" and "),
  };
  const tight = cap.maxCalls < estimate.calls || (cap.maxUsd ?? Number.POSITIVE_INFINITY) < (estimate.usd?.low ?? 0);
  return [
    heading(2, reportFor(request).title(request, preview.runs)),
    labelledList(items),
    ...(tight && withCap ? [warning("The cap is below the estimate, so expect the run to pause at it.")] : []),
    ...(spent ? [] : (reportFor(request).notes?.(request) ?? []).map(paragraph)),
    ...(preview.researchAt[0] ? [researchOffer(preview.researchAt)] : []),
    ...preview.remarks,
  ];
}

export const FREE_OF_CHARGE = paragraph("This makes no call, and costs nothing.");

const IDEAS_SHOWN = 10;

/** So that a heading or a note that was taken for an idea is seen before it is paid for. */
export const ideasRead = (ideas: readonly string[]): Block[] => [
  paragraph(
    ideas.length > IDEAS_SHOWN ? `The first ${IDEAS_SHOWN} ideas, as they were read:` : "The ideas, as they were read:",
  ),
  list(ideas.slice(0, IDEAS_SHOWN).map((idea) => cutTo(oneLine(idea), 100))),
];

/** What a pause says, whoever is to answer it. */
export function pauseBlocks(pause: Pause): Block[] {
  if (pause.reason === "vague") return [paragraph(pause.message), list(pause.questions)];
  if (pause.reason !== "several")
    return [paragraph("hint" in pause ? `${pause.message}\n${pause.hint}` : pause.message)];
  return [paragraph(pause.message), list(pause.ideas.map((text, index) => ({ label: String(index + 1), text })))];
}
