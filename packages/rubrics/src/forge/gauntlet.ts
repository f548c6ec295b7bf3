import type {
  Contender,
  Criticism,
  Critique,
  FinalAmendment,
  Gauntlet,
  Match,
  OpenObjection,
} from "@ideasmith/protocol";
import { required } from "../required.ts";
import { editOf } from "./edit.ts";

/** All that the tournament said against any variant: both sides' best objections, and each declared weakness. */
export function criticismsOf(contenders: readonly Contender[], matches: readonly Match[]): Criticism[] {
  return [
    ...matches.flatMap(({ match, judge }) => [
      { text: judge.objection, against: judge.winner, match },
      { text: judge.winningObjection, against: judge.loser, match },
    ]),
    ...contenders.map(({ id, selfWeakness }) => ({ text: selfWeakness, against: id, match: null })),
  ];
}

/** What the last edit must face: the critic's own objection first, then every criticism still open. */
export function openObjections(criticisms: readonly Criticism[], { objection, fates }: Critique): OpenObjection[] {
  const open = criticisms.flatMap(({ text }, index) =>
    fates[index]?.fate === "open" ? [{ text, openBecause: fates[index].grounds }] : [],
  );
  return [{ text: objection, openBecause: null }, ...open];
}

/** No objection is dropped: one that the writer neither answers nor names as a risk is listed as a risk here. */
export function gauntletOf(
  survivor: string,
  criticisms: readonly Criticism[],
  critique: Critique,
  amendment: FinalAmendment,
): Gauntlet {
  const edit = editOf(survivor, amendment);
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
