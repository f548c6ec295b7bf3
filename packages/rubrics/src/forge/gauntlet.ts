import type {
  Contender,
  Criticism,
  Critique,
  FinalAmendment,
  Gauntlet,
  Match,
  OpenObjection,
  Version,
} from "@ideasmith/protocol";
import { required } from "../required.ts";
import { advancing, winsOf } from "./bracket.ts";
import { editOf } from "./edit.ts";

/** All that the tournament said against any variant: both sides' best objections, and each declared weakness. */
export function criticismsOf(contenders: readonly Contender[], matches: readonly Match[]): Criticism[] {
  return [
    ...matches.flatMap(({ match, judge, carryForward: { needsTest } }) => [
      { text: judge.objection, against: judge.winner, match, needsTest },
      { text: judge.winningObjection, against: judge.loser, match },
    ]),
    ...contenders.map(({ id, selfWeakness }) => ({ text: selfWeakness, against: id, match: null })),
  ];
}

/** Each contender but one, as it last stood, with all that was said against it. Those that came furthest are first. */
export function directionsBesides(
  id: number | undefined,
  contenders: readonly Contender[],
  matches: readonly Match[],
): (Version & { criticisms: string[] })[] {
  const all = criticismsOf(contenders, matches);
  return contenders
    .filter((contender) => contender.id !== id)
    .map((contender) => ({ contender, wins: winsOf(contender.id, matches) }))
    .sort((first, second) => second.wins.length - first.wins.length)
    .map(({ contender, wins }) => {
      const won = wins.at(-1);
      const { text, business } = won ? advancing(won, matches) : contender;
      return { text, business, criticisms: all.flatMap((one) => (one.against === contender.id ? one.text : [])) };
    });
}

/** What the last writer must face: the critic's own objection first, then every criticism still open. */
export function openObjections(criticisms: readonly Criticism[], { objection, fates }: Critique): OpenObjection[] {
  const open = criticisms.flatMap(({ text, needsTest }, index) => {
    const { fate, grounds = null } = fates[index] ?? {};
    // No wording answers what only a test can settle.
    return fate === "open" || (needsTest && fate === "answered") ? [{ text, openBecause: grounds }] : [];
  });
  return [{ text: objection, openBecause: null }, ...open];
}

/** No objection is dropped: one that the writer neither answers nor names as a risk is listed as a risk here. */
export function gauntletOf(
  survivor: Version,
  criticisms: readonly Criticism[],
  critique: Critique,
  amendment: FinalAmendment,
): Gauntlet {
  const edit = editOf(survivor, { ...amendment, how: "replacing" });
  const covered = new Set(amendment.openRisks.flatMap(({ covers }) => covers));
  const answered = new Set(edit.noOp ? [] : amendment.answered.filter((text) => !covered.has(text)));
  const passedOver = openObjections(criticisms, critique)
    .map(({ text }) => text)
    .filter((text) => !answered.has(text) && !covered.has(text));

  return {
    objection: critique.objection,
    cites: critique.cites,
    riskiestAssumption: edit.noOp ? critique.riskiestAssumption : amendment.riskiestAssumption,
    amendedIdea: edit.after,
    openRisks: [...new Set([...amendment.openRisks.map(({ risk }) => risk), ...passedOver])],
    edit,
    criticisms: criticisms.map((criticism, index) => {
      const fate = required(critique.fates[index], `the fate of criticism ${index + 1}`);
      return { ...criticism, ...fate, amended: fate.fate === "open" && answered.has(criticism.text) };
    }),
    intent: critique.intent,
  };
}
