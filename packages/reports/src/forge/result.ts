import { type Change, Criterion, type ForgeReport } from "@ideasmith/protocol";
import { championOf, holdsEntry, roundName, STAGE_NAMES, sentencesOf } from "@ideasmith/rubrics";
import { spendText } from "../amounts.ts";
import {
  type Block,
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
import { concernList } from "./evidence.ts";

export function contenderName({ contenders }: Pick<ForgeReport, "contenders">, id: number): string {
  return `#${id} ${contenders.find((contender) => contender.id === id)?.axis ?? ""}`;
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
  if (!pivot) return [heading(2, "The hardened idea"), quote(idea), ...howItFared(report)];
  const lost = report.rounds.find(
    ({ round, judge }) => round === keptIntent?.round && judge.loser === keptIntent.contender,
  );
  const instead = keptIntent
    ? [
        labelled(
          "The furthest variant that kept your intent",
          `${contenderName(report, keptIntent.contender)}, as it entered round ${keptIntent.round}`,
        ),
        quote(keptIntent.text),
        ...(lost ? [labelled("Why it lost", lost.judge.grounds[keptIntent.contender] ?? "")] : []),
      ]
    : [paragraph("No variant was judged to keep your intent.")];
  return [heading(2, "The hardened idea (a pivot)"), quote(idea), ...howItFared(report), ...instead];
}

/** "Hardened" must not read as "good", so the champion's last scores stand beside it. */
function howItFared({ rounds, result, closingCheck }: ForgeReport): Block[] {
  const scores = rounds.at(-1)?.judge.scores[result.champion];
  const each = Criterion.options.map((criterion) => `${criterion} ${scores?.[criterion]}`).join(", ");
  const preferred =
    closingCheck.outcome !== "not-checked" && closingCheck.readings.find(({ picked }) => picked === "final");
  return [
    labelled("Scores in the final", `${each} (out of 5). The two edits since then were not debated or scored.`),
    ...(preferred
      ? [labelled("Picked over your original idea and the champion's first text, because", preferred.grounds)]
      : []),
  ];
}

function unchecked({ idea, checkBeforeRepeating }: ForgeReport["result"]): Block[] {
  if (checkBeforeRepeating.length === 0) return [];
  const sentences = sentencesOf(idea);
  const sentenceOf = (figure: string): string => sentences.find((one) => holdsEntry(one, figure)) ?? "";
  const items = [...new Set(checkBeforeRepeating.map(sentenceOf))].map((text) => ({
    label: checkBeforeRepeating.filter((figure) => sentenceOf(figure) === text).join("; "),
    text,
  }));
  return [
    heading(2, "Check before repeating"),
    paragraph("These came from a model, not from you or a source. So did any figure in the test or the risks above."),
    list(items),
  ];
}

export function whatIsNotKnown({ gauntlet, result }: ForgeReport): Block[] {
  const { what, withWhom, howMany, days, cost, stopIf } = result.cheapestTest;
  return [
    heading(2, "The riskiest assumption"),
    paragraph(gauntlet.riskiestAssumption),
    labelled("Its cheapest test", what),
    labelledList({ "With whom": withWhom, "How many": howMany, Days: String(days), Cost: cost, "Stop if": stopIf }),
    heading(2, "Open risks"),
    gauntlet.openRisks.length > 0
      ? list(gauntlet.openRisks)
      : paragraph("The last editor says that none of the objections raised is left. No judge has checked that."),
    ...unchecked(result),
  ];
}

function changeItem({ rounds }: ForgeReport, { stage, round, objection, change }: Change): Item {
  if (stage === "axis") return { label: `The winning direction, ${objection}`, text: change };
  const label = stage === "match" ? roundName(round, rounds.at(-1)?.round ?? 0) : "The last critic";
  return { label, text: `${objection}\n→ ${change}` };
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
    result.changes.length > 0
      ? list(result.changes.map((change) => changeItem(report, change)))
      : paragraph("Nothing changed."),
    ...(entered === result.idea ? [] : edits),
  ];
}

export const JUDGING = { single: "one reading of each match", "both-orders": "each match read in both orders" };

export function howItWasMade(report: ForgeReport): Block[] {
  const { runId, date, slug, mode, judging, constraints, models, spend } = report;
  const family = models.sameFamily ? " One model family both argued and judged, so they may share blind spots." : "";
  return [
    heading(2, "How this was made"),
    list([
      { label: "Run", text: `${runId}, on ${date}, in ${mode} mode, with ${JUDGING[judging]}.` },
      ...(slug ? [{ label: "The idea's slug", text: slug }] : []),
      ...constraints.map((text) => ({ label: "Constraint", text })),
      { label: "Models", text: `${models.argued.join(", ")} argued, and ${models.judged.join(", ")} judged.${family}` },
      { label: "Spend", text: spendText(spend) },
    ]),
    paragraph("The scores are a model's arguments, not evidence about your market. The test above is how to get that."),
  ];
}

export const outcomeBlocks = (report: ForgeReport): Block[] => [
  ...report.result.warnings.map(warning),
  ...preferredInstead(report),
  ...hardenedIdea(report),
  ...section("What it was asked to answer", [concernList(report)]),
];

/** What a founder reads first, in the terminal and at the top of the transcript. */
export function resultBlocks(report: ForgeReport): Block[] {
  return [
    heading(1, report.name),
    ...outcomeBlocks(report),
    ...whatIsNotKnown(report),
    ...whatChanged(report),
    ...howItWasMade(report),
  ];
}
