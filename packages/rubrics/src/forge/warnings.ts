import { type ForgeReport, hasTournament, type Stage, type WithTournament } from "@ideasmith/protocol";
import { isSmallModel, smallModelWarning } from "../model-names.ts";
import { listed, wordCount } from "../text/segments.ts";
import { pickedStage } from "./closing-check.ts";
import { type PhraseKey, speaking } from "./phrases.ts";
import { isFarOver, WORD_LIMITS } from "./word-limits.ts";

/** A forge up to the point where code sums it up. */
export type Proceedings = Omit<ForgeReport, "result">;

type Played = WithTournament<Proceedings>;

export const STAGE_NAMES: Record<Stage, string> = {
  seed: "your original idea",
  champion: "the champion as it first entered",
  final: "the final text",
};

function closingCheck({ closingCheck: check }: Played): string[] {
  const picked = [...new Set(check.readings.map((reading) => STAGE_NAMES[reading.picked]))];
  if (pickedStage(check) !== "final")
    return [`The closing check did not pick the final text. It preferred ${picked}, so the result is about that.`];
  if (picked.length < 2) return [];
  return [`The closing check was a close call: its readings picked ${listed(picked)}. So the final text stands.`];
}

function littleUse({ rounds }: Played): string[] {
  const unchanged = rounds.filter(({ carryForward }) => carryForward.noOp).length;
  if (unchanged * 2 < rounds.length) return [];
  return [
    `${unchanged} of ${rounds.length} matches changed nothing, so their objections were of little use to the winner's text.`,
  ];
}

function closeCalls({ rounds }: Proceedings): string[] {
  const named = (which: (match: Proceedings["rounds"][number]) => boolean): string[] =>
    rounds.filter(which).map(({ match, pair }) => `match ${match} (${pair.join(" v ")})`);
  const close = named(({ judge }) => judge.closeCall);
  const drawn = named(({ judge }) => !judge.closeCall && judge.decidedBy === "seeding");
  return [
    ...(close.length > 0 ? [`A close call, with readings that disagreed on the winner: ${listed(close)}.`] : []),
    ...(drawn.length > 0 ? [`Level on every rule, and settled by seeding alone: ${listed(drawn)}.`] : []),
  ];
}

function rewordings({ contenders }: Proceedings): string[] {
  const pairs = contenders.flatMap(({ id, rewords }) => (rewords === null ? [] : [`${id} rewords ${rewords}`]));
  if (pairs.length === 0) return [];
  return [`Some contenders overlap even after a second request (${listed(pairs)}), so fewer directions were tried.`];
}

function overLimit({ contenders, rounds, gauntlet }: Played): string[] {
  const edits = [
    ...rounds.map(({ match, carryForward }) => ({ name: `the edit after match ${match}`, ...carryForward })),
    { name: "the final text", ...gauntlet.edit },
  ];
  const texts = [
    ...contenders.map(({ id, text }) => ({ name: `variant ${id}`, text, limit: WORD_LIMITS.idea })),
    ...rounds.flatMap(({ match, exchanges }) =>
      exchanges.map(({ kind, by, text }) => ({
        name: `the ${kind} of ${by} in match ${match}`,
        text,
        limit: WORD_LIMITS[kind],
      })),
    ),
    ...edits.filter(({ noOp }) => !noOp).map(({ name, after }) => ({ name, text: after, limit: WORD_LIMITS.idea })),
  ];
  const over = texts.filter(({ text, limit }) => isFarOver(wordCount(text), limit)).map(({ name }) => name);
  return over.length > 0 ? [`Kept whole although over the word limit: ${listed(over)}.`] : [];
}

function research({ evidence, toolErrors }: Proceedings): string[] {
  if (!toolErrors) return [];
  const failures = toolErrors.map(({ source, message }) => `The research source ${source} failed: ${message}`);
  return evidence?.findings.length
    ? failures
    : ["The research found nothing to quote, so the debates had no evidence.", ...failures];
}

const modelsIn = ({ models }: Proceedings): string[] => [...models.argued, ...models.judged];

/** What a reader should know of how the result came about, the gravest first. `changed` are parts of the intent. */
export function warningsOf(proceedings: Proceedings, changed: string[]): string[] {
  const ofTournament = (...checks: ((played: Played) => string[])[]): string[] =>
    hasTournament(proceedings) ? checks.flatMap((check) => check(proceedings)) : [];
  return [
    ...ofTournament(closingCheck),
    ...smallModelWarning(modelsIn(proceedings)),
    ...(changed.length > 0 ? [`This is a pivot: the ${listed(changed)} changed from what you described.`] : []),
    ...research(proceedings),
    ...ofTournament(littleUse, closeCalls, rewordings, overLimit),
  ];
}

/** The warnings that change the decision, and so stand in the memo. */
export function findCautions(proceedings: Proceedings): string[] {
  const { closingCheck: check, memo, toolErrors, evidence, assessment, translation } = proceedings;
  const found = evidence?.findings.some(({ sources }) => sources[0]) || assessment?.facts.some(({ source }) => source);
  const cautions: [PhraseKey, boolean][] = [
    ["smallModel", modelsIn(proceedings).some(isSmallModel)],
    ["noMemo", !memo],
    ["wrongSum", Boolean(memo?.wrongSums.length)],
    ["notCompared", check?.outcome === "not-checked"],
    ["noResearch", toolErrors !== undefined && !found],
  ];
  return cautions.flatMap(([key, holds]) => (holds ? speaking(translation)(key) : []));
}
