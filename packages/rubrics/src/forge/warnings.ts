import type { ForgeReport, Stage } from "@ideasmith/protocol";
import { smallModelWarning } from "../model-names.ts";
import { listed, wordCount } from "../text/segments.ts";
import { WORD_LIMITS } from "./word-limits.ts";

/** A forge up to the point where code sums it up. */
export type Proceedings = Omit<ForgeReport, "result">;

export const STAGE_NAMES: Record<Stage, string> = {
  seed: "your original idea",
  champion: "the champion as it first entered",
  final: "the final text",
};

function closingCheck({ closingCheck: { outcome, readings } }: Proceedings): string[] {
  const others = readings.filter(({ picked }) => picked !== "final").map(({ picked }) => STAGE_NAMES[picked]);
  const picked = listed([...new Set(others)]);
  if (outcome === "final-not-preferred") {
    return [`The closing check did not pick the final text. It preferred ${picked}, so the edits may have done harm.`];
  }
  if (outcome === "close-call") {
    return [`The closing check was a close call: one reading picked the final text, and the other ${picked}.`];
  }
  return [];
}

function pivot({ gauntlet: { intent } }: Proceedings): string {
  const changed = (["user", "mechanism"] as const).filter((part) => intent[part] === "changed");
  return `This is a pivot: the ${listed(changed)} changed from what you described.`;
}

function littleUse({ rounds }: Proceedings): string[] {
  const unchanged = rounds.filter(({ carryForward }) => carryForward.noOp).length;
  if (unchanged * 2 < rounds.length) return [];
  return [
    `${unchanged} of ${rounds.length} matches changed nothing, so the tournament was of little use to this idea.`,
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

function overLimit({ contenders, rounds, gauntlet }: Proceedings): string[] {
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
  const over = texts.filter(({ text, limit }) => wordCount(text) > limit).map(({ name }) => name);
  return over.length > 0 ? [`Kept whole although over the word limit: ${listed(over)}.`] : [];
}

function research({ evidence, toolErrors }: Proceedings): string[] {
  if (!toolErrors) return [];
  const failures = toolErrors.map(({ source, message }) => `The research source ${source} failed: ${message}`);
  return evidence?.findings.length
    ? failures
    : ["The research found nothing to quote, so the debates had no evidence.", ...failures];
}

/** What a reader must know before trusting the result, the gravest first. */
export function warningsOf(proceedings: Proceedings, isPivot: boolean): string[] {
  return [
    ...closingCheck(proceedings),
    ...smallModelWarning([...proceedings.models.argued, ...proceedings.models.judged]),
    ...(isPivot ? [pivot(proceedings)] : []),
    ...research(proceedings),
    ...littleUse(proceedings),
    ...closeCalls(proceedings),
    ...rewordings(proceedings),
    ...overLimit(proceedings),
  ];
}
