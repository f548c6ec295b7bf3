import {
  Criterion,
  type Edit,
  type ForgeReport,
  type Gauntlet,
  IntentPart,
  type Match,
  type TournamentReport,
  type Verdict,
} from "@ideasmith/protocol";
import { roundName, STAGE_NAMES } from "@ideasmith/rubrics";
import {
  type Block,
  capitalised,
  heading,
  labelled,
  labelledList,
  list,
  paragraph,
  quote,
  section,
  table,
} from "../blocks.ts";
import { sourceList } from "./evidence.ts";
import { marginText } from "./margin.ts";
import { businessList, contenderName } from "./result.ts";

const roundOf = (report: ForgeReport, { round }: Match): string => roundName(round, report.rounds.at(-1)?.round ?? 0);

function bracket(report: ForgeReport): Block[] {
  const name = (id: number): string => contenderName(report, id);
  const rows = report.rounds.map((played) => [
    String(played.match),
    roundOf(report, played),
    name(played.judge.winner),
    name(played.judge.loser),
    marginText(played.judge),
    played.carryForward.noOp ? "changed nothing" : played.carryForward.how,
  ]);
  return [
    heading(2, "The bracket"),
    paragraph(
      "Each contender improved your idea in one direction, and its number is that direction's seeding. A judge scored each match out of 25, and the winner was then edited to answer the loser's best objection.",
    ),
    table(["Match", "Round", "Winner", "Loser", "Decided", "Edit"], rows),
    heading(2, "Why each direction lost"),
    list(
      report.rounds.map(({ match, judge }) => ({
        label: `${name(judge.loser)}, in match ${match}`,
        text: `${judge.grounds[judge.loser]} (The objection to it: ${judge.winningObjection})`,
      })),
    ),
  ];
}

function contenders(report: ForgeReport): Block[] {
  return [
    heading(2, "The contenders"),
    paragraph("Each one's text stands in its first match."),
    ...report.contenders.flatMap(({ id, business, rationale, selfWeakness }) => [
      heading(3, contenderName(report, id)),
      businessList(business),
      labelledList({ Rationale: rationale, "Its own biggest weakness": selfWeakness }),
    ]),
  ];
}

export function editBlocks({ before, after, change, how, noOp, business, needsTest }: Edit): Block[] {
  if (noOp)
    return [
      labelled(needsTest ? "This changed nothing, as only a test can settle it" : "This changed nothing", change),
    ];
  return [labelled(`The edit, by ${how}`, change), { kind: "diff", before, after }, businessList(business)];
}

export function votesBlocks(report: Pick<ForgeReport, "contenders">, { panel }: Verdict): Block[] {
  const votes = panel?.map((one, index) => ({
    label: `Judge ${index + 1}`,
    text: `${contenderName(report, one.winner)}, ${marginText(one)}. Of the loser: ${one.grounds[one.loser]}`,
  }));
  return votes ? [list(votes)] : [];
}

function verdict(report: ForgeReport, { pair, judge }: Match): Block[] {
  const name = (id: number): string => contenderName(report, id);
  const columns = [...Criterion.options, "total" as const];
  const rows = pair.map((id) => [name(id), ...columns.map((column) => String(judge.scores[id]?.[column]))]);
  return [
    labelled("Winner", `${name(judge.winner)}, ${marginText(judge)}.`),
    ...votesBlocks(report, judge),
    table(["Variant", ...columns.map(capitalised)], rows),
    ...pair.flatMap((id) => [
      labelled(`On ${name(id)}`, judge.grounds[id] ?? ""),
      list([
        { label: "Earned its top score", text: `“${judge.quotes[id]?.top}”` },
        { label: "Earned its bottom score", text: `“${judge.quotes[id]?.bottom}”` },
      ]),
    ]),
  ];
}

function match(report: ForgeReport, played: Match): Block[] {
  const name = (id: number): string => contenderName(report, id);
  return [
    heading(2, `Match ${played.match} (${roundOf(report, played)}): ${played.pair.map(name).join(" v ")}`),
    ...played.pair.flatMap((id) => [heading(3, `${name(id)}, as it entered`), quote(played.variants[id] ?? "")]),
    heading(3, "The debate"),
    ...played.exchanges.flatMap(({ kind, by, text, cites }) => [
      labelled(`${capitalised(kind)} of ${name(by)}`, text),
      sourceList(report, cites),
    ]),
    heading(3, "The verdict"),
    ...verdict(report, played),
    heading(3, "Carried forward"),
    labelled("The loser's best objection", played.judge.objection),
    ...editBlocks(played.carryForward),
  ];
}

export const intentBlocks = ({ gauntlet, intent }: TournamentReport): Block[] => [
  heading(3, "Your intent, in the survivor"),
  list(
    IntentPart.options.map((part) => ({
      label: capitalised(part),
      text: `${gauntlet.intent[part]}. You gave: ${intent[part] || "(left open)"}`,
    })),
  ),
];

function gauntlet(report: TournamentReport): Block[] {
  const { objection, criticisms } = report.gauntlet;
  const row = ({ text, against, match, fate, grounds, amended }: Gauntlet["criticisms"][number]): string[] => [
    `${contenderName(report, against)}, ${match === null ? "self-declared" : `match ${match}`}`,
    text,
    amended ? "open, then answered by the last edit" : fate,
    grounds,
  ];
  return [
    heading(2, "The gauntlet"),
    labelled("The critic's best objection", objection),
    sourceList(report, report.gauntlet.cites),
    ...editBlocks(report.gauntlet.edit),
    heading(3, "Every criticism, put to the survivor"),
    paragraph("Answered: its design deals with this. Untouched: this concerns another design. Open: this still holds."),
    table(["Aimed at", "Criticism", "Fate", "Grounds"], criticisms.map(row)),
    ...intentBlocks(report),
  ];
}

export function closingCheck({ closingCheck: { readings } }: TournamentReport): Block[] {
  if (readings.length === 0) return section("The closing check", [paragraph("It gave no usable reply.")]);
  return [
    heading(2, "The closing check"),
    paragraph("A judge saw your original idea, the champion as it first entered, and the final text, without labels."),
    list(readings.map(({ picked, grounds }) => ({ label: `Picked ${STAGE_NAMES[picked]}`, text: grounds }))),
  ];
}

export const tournamentBlocks = (report: TournamentReport): Block[] => [
  ...bracket(report),
  ...contenders(report),
  ...report.rounds.flatMap((played) => match(report, played)),
  ...gauntlet(report),
  ...closingCheck(report),
];
