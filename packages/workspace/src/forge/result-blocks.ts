import type { Change, ForgeReport } from "@ideasmith/protocol";
import { championOf, STAGE_NAMES } from "@ideasmith/rubrics";
import { spendText } from "../output/amounts.ts";
import { type Block, heading, type Item, labelled, list, paragraph, quote } from "../output/blocks.ts";

export function contenderName({ contenders }: Pick<ForgeReport, "contenders">, id: number): string {
  return `${id} ${contenders.find((contender) => contender.id === id)?.axis ?? ""}`;
}

function preferredInstead({ closingCheck: { outcome, readings } }: ForgeReport): Block[] {
  if (outcome !== "final-not-preferred") return [];
  return [...new Map(readings.map((reading) => [reading.picked, reading])).values()].flatMap((reading) => [
    heading(2, `Preferred by the closing check: ${STAGE_NAMES[reading.picked]}`),
    quote(reading.text),
    labelled("Why", reading.grounds),
  ]);
}

function hardenedIdea(report: ForgeReport): Block[] {
  const { idea, pivot, keptIntent } = report.result;
  if (!pivot) return [heading(2, "The hardened idea"), quote(idea)];
  const instead = keptIntent
    ? [
        labelled(
          "The furthest variant that kept your intent",
          `${contenderName(report, keptIntent.contender)}, as it entered round ${keptIntent.round}`,
        ),
        quote(keptIntent.text),
      ]
    : [paragraph("No variant was judged to keep your intent.")];
  return [heading(2, "The hardened idea (a pivot)"), quote(idea), ...instead];
}

function whatIsNotKnown({ gauntlet, result }: ForgeReport): Block[] {
  const { what, withWhom, howMany, days, cost, stopIf } = result.cheapestTest;
  const unchecked = `These came from a model, not from you or a source: ${result.checkBeforeRepeating.join("; ")}`;
  return [
    heading(2, "The riskiest assumption"),
    paragraph(gauntlet.riskiestAssumption),
    labelled("Its cheapest test", what),
    list([
      { label: "With whom", text: withWhom },
      { label: "How many", text: howMany },
      { label: "Days", text: String(days) },
      { label: "Cost", text: cost },
      { label: "Stop if", text: stopIf },
    ]),
    heading(2, "Open risks"),
    gauntlet.openRisks.length > 0
      ? list(gauntlet.openRisks)
      : paragraph("The last editor says that none of the objections raised is left. No judge has checked that."),
    ...(result.checkBeforeRepeating.length > 0 ? [heading(2, "Check before repeating"), paragraph(unchecked)] : []),
  ];
}

function changeItem({ stage, round, objection, change }: Change): Item {
  if (stage === "axis") return { label: `Its axis, ${objection}`, text: change };
  return { label: stage === "match" ? `Round ${round}` : "Gauntlet", text: `${change} (The objection: ${objection})` };
}

function whatChanged(report: ForgeReport): Block[] {
  const { seed, result } = report;
  const entered = championOf(report).text;
  const edits: Block[] = [
    paragraph(`From ${contenderName(report, result.champion)}, as it first entered, to the final text:`),
    { kind: "diff", before: entered, after: result.idea },
  ];
  return [
    heading(2, "What changed"),
    paragraph("You began with:"),
    quote(seed),
    result.changes.length > 0 ? list(result.changes.map(changeItem)) : paragraph("Nothing changed."),
    ...(entered === result.idea ? [] : edits),
  ];
}

function howItWasMade({ runId, date, mode, judging, constraints, models, spend }: ForgeReport): Block[] {
  const family = models.sameFamily ? " One model family both argued and judged, so they may share blind spots." : "";
  const readings = judging === "single" ? "one reading of each match" : "each match read in both orders";
  return [
    heading(2, "How this was made"),
    list([
      { label: "Run", text: `${runId}, on ${date}, in ${mode} mode, with ${readings}.` },
      ...constraints.map((text) => ({ label: "Constraint", text })),
      { label: "Models", text: `${models.argued.join(", ")} argued, and ${models.judged.join(", ")} judged.${family}` },
      { label: "Spend", text: spendText(spend) },
    ]),
    paragraph("The scores are a model's arguments, not evidence about your market. The test above is how to get that."),
  ];
}

/** What a founder reads first, in the terminal and at the top of the transcript. */
export function resultBlocks(report: ForgeReport): Block[] {
  return [
    heading(1, report.name),
    ...report.result.warnings.map((text): Block => ({ kind: "warning", text })),
    ...preferredInstead(report),
    ...hardenedIdea(report),
    ...whatIsNotKnown(report),
    ...whatChanged(report),
    ...howItWasMade(report),
  ];
}
