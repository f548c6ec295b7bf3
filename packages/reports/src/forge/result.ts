import {
  type Business,
  type Change,
  Criterion,
  type ForgeReport,
  hasTournament,
  type TournamentReport,
} from "@ideasmith/protocol";
import { championOf, distinct, holdsEntry, roundName, STAGE_NAMES, sentencesOf } from "@ideasmith/rubrics";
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

/** A forge of format 1 kept its final text whatever the check picked. */
function preferredInstead({ closingCheck, result }: ForgeReport): Block[] {
  if (closingCheck?.outcome !== "final-not-preferred") return [];
  const others = closingCheck.readings.filter(({ text }) => text !== result.idea);
  return distinct(others, ({ picked }) => picked).flatMap((reading) => [
    heading(2, `Preferred by the closing check: ${STAGE_NAMES[reading.picked]}`),
    quote(reading.text),
    labelled("Why", reading.grounds),
  ]);
}

export const businessList = (business: Business | undefined): Block =>
  labelledList({
    "Who pays": business?.payer,
    Price: business?.price,
    "How they are reached": business?.channel,
    "How it grows": business?.growth,
  });

function keepingIntent(report: ForgeReport): Block[] {
  const { keptIntent } = report.result;
  if (!keptIntent) return [paragraph("No variant was judged to keep your intent.")];
  const { contender, round, text } = keptIntent;
  const lost = report.rounds.find((match) => match.round === round && match.judge.loser === contender);
  return [
    labelled(
      "The furthest variant that kept your intent",
      `${contenderName(report, contender)}, as it entered round ${round}`,
    ),
    quote(text),
    ...(lost ? [labelled("Why it lost", lost.judge.grounds[contender] ?? "")] : []),
  ];
}

function howItFared(report: TournamentReport): Block[] {
  const { rounds, result, closingCheck } = report;
  const scores = rounds.at(-1)?.judge.scores[championOf(report).id];
  const each = Criterion.options.map((criterion) => `${criterion} ${scores?.[criterion]}`).join(", ");
  const preferred =
    closingCheck.outcome !== "not-checked" && closingCheck.readings.find(({ text }) => text === result.idea);
  return [
    labelled("The champion's scores in the final", `${each} (out of 5). Nothing written since was debated or scored.`),
    ...(preferred ? [labelled("The closing check picked this text, because", preferred.grounds)] : []),
    ...(result.pivot ? keepingIntent(report) : []),
  ];
}

function bestInFull(report: ForgeReport): Block[] {
  const { idea, business, pivot } = report.result;
  return [
    heading(2, `The best version in full${pivot ? " (a pivot)" : ""}`),
    quote(idea),
    businessList(business),
    ...(hasTournament(report) ? howItFared(report) : []),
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
  const { firstCheck, what, withWhom, howMany, counts, pass, days, cost, stopIf } = result.cheapestTest;
  const { riskiestAssumption = "", openRisks = [] } = { ...gauntlet, ...result };
  return [
    heading(2, "The riskiest assumption"),
    paragraph(riskiestAssumption),
    ...(firstCheck ? [labelled("Check first", firstCheck)] : []),
    labelled("Its cheapest test", what),
    labelledList({
      "With whom": withWhom,
      "How many": howMany,
      Days: String(days),
      Cost: cost,
      "Go on at": counts && `${pass} or more ${counts}`,
      "Stop if": stopIf,
    }),
    heading(2, "Open risks"),
    openRisks.length > 0
      ? list(openRisks)
      : paragraph("The last writer says that none of the objections raised is left. No judge has checked that."),
    ...unchecked(result),
  ];
}

function changeItem({ rounds }: ForgeReport, { stage, round, objection, change }: Change): Item {
  if (stage === "axis") return { label: `The winning direction, ${objection}`, text: change };
  const label = stage === "match" ? roundName(round, rounds.at(-1)?.round ?? 0) : "The last critic";
  return { label, text: `${objection}\n→ ${change}` };
}

function whatChanged(report: TournamentReport): Block[] {
  const { seed, result } = report;
  const champion = championOf(report);
  const entered = champion.text;
  const edits: Block[] = [
    paragraph(`From ${contenderName(report, champion.id)}, as it first entered, to the final text:`),
    { kind: "diff", before: entered, after: result.idea },
  ];
  return [
    heading(2, "What changed"),
    paragraph("You began with:"),
    quote(seed),
    result.changes.length > 0
      ? list(result.changes.map((change) => changeItem(report, change)))
      : paragraph("Nothing changed."),
    ...([entered, seed].includes(result.idea) ? [] : edits),
  ];
}

export const JUDGING = { single: "one reading of each match", "both-orders": "each match read in both orders" };

/** The founder is left out unless given, since a file to share must not tell what they have saved. */
export function howItWasMade(report: ForgeReport, founder?: string): Block[] {
  const { runId, date, slug, mode, judging, constraints, models, spend } = report;
  const family = models.sameFamily ? " One model family both argued and judged, so they may share blind spots." : "";
  return [
    heading(2, "How this was made"),
    list([
      {
        label: "Run",
        text: `${runId}, on ${date}, in ${mode} mode, with ${judging ? JUDGING[judging] : "no tournament"}.`,
      },
      ...(slug ? [{ label: "The idea's slug", text: slug }] : []),
      ...(founder ? [{ label: "The founder", text: founder }] : []),
      ...constraints.map((text) => ({ label: "Constraint", text })),
      { label: "Models", text: `${models.argued.join(", ")} argued, and ${models.judged.join(", ")} judged.${family}` },
      { label: "Spend", text: spendText(spend) },
    ]),
    paragraph(
      "Verdicts and scores are a model's arguments, not evidence about your market. The test is how to get that.",
    ),
  ];
}

export const outcomeBlocks = (report: ForgeReport): Block[] => [
  ...report.result.warnings.map(warning),
  ...preferredInstead(report),
  ...bestInFull(report),
  ...section("What it was asked to answer", [concernList(report)]),
];

/** All that stands behind the memo. A forge of format 1 has only this. */
export const resultBlocks = (report: ForgeReport): Block[] => [
  ...outcomeBlocks(report),
  ...whatIsNotKnown(report),
  ...(hasTournament(report) ? whatChanged(report) : [heading(2, "You began with"), quote(report.seed)]),
  ...howItWasMade(report, report.founder),
];
