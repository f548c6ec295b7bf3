import { type CheckedConcern, IntentPart, type Version } from "@ideasmith/protocol";
import {
  applyFigures,
  changedParts,
  directionsBesides,
  figuresThatHold,
  recordFor,
  required,
  workOutNumbers,
} from "@ideasmith/rubrics";
import { briefOf, type ForgeContext } from "./forge-context.ts";
import { researchRivals } from "./research-steps.ts";

type Gained = Promise<Partial<ForgeContext>>;

/** One call asks of the best version and, where that is another, of the final text too. */
async function checkConcerns(forge: ForgeContext): Gained {
  const { effects, evidence, gauntlet } = forge;
  const all = evidence?.weaknesses ?? [];
  if (all.length === 0) return {};
  const best = required(forge.best, "the best version");
  const final = gauntlet && best.stage !== "final" && { text: gauntlet.amendedIdea, business: gauntlet.edit.business };
  const versions: Version[] = final ? [best, final] : [best];
  const answerable = all.filter(({ isGap }) => !isGap);
  const input = { brief: briefOf(forge), versions, concerns: answerable.map(({ name, text }) => `${name}: ${text}`) };
  const checked =
    answerable[0] && (await effects.perform("concern-check", { kind: "concern-check", input, fallback: null }));
  const fatesIn = (place: number): CheckedConcern[] =>
    all.map((concern) => ({
      ...concern,
      ...(checked?.fates.at(place)?.[answerable.indexOf(concern)] ?? {
        fate: "unknown",
        grounds: concern.isGap ? "No edit can settle it." : "The check of this gave no usable reply.",
      }),
    }));
  return { weaknesses: fatesIn(0), gauntlet: gauntlet && { ...gauntlet, weaknesses: fatesIn(-1) } };
}

async function planTest(forge: ForgeContext): Gained {
  const best = required(forge.best, "the best version");
  const reply = await forge.effects.perform("numbers-and-test", {
    kind: "numbers-and-test",
    input: { brief: briefOf(forge), best, openRisks: best.openRisks },
  });
  const planned =
    best.stage === "seed" ? { ...reply, intent: recordFor(IntentPart.options, () => "kept" as const) } : reply;
  const basis = applyFigures(planned.basis, figuresThatHold(forge.request.figures ?? {}, planned.intent));
  return { planned, numbers: basis && workOutNumbers(basis) };
}

/** All that is asked about the best version before its memo, side by side. */
export async function examineBest(forge: ForgeContext): Gained {
  return Object.assign({}, ...(await Promise.all([planTest(forge), checkConcerns(forge), researchRivals(forge)])));
}

const DIRECTIONS_SHOWN = 4;

export async function writeMemo(forge: ForgeContext): Gained {
  const { effects, evidence, assessed, contenders, played, numbers = null, weaknesses = [] } = forge;
  const best = required(forge.best, "the best version");
  const { intent, test } = required(forge.planned, "the test");
  // The final text may have come from any of them.
  const chosen = best.stage === "champion" ? played.at(-1)?.judge.winner : undefined;
  const input = {
    brief: briefOf(forge),
    findings: evidence?.findings ?? [],
    locale: assessed?.translation?.locale,
    best: best.stage === "seed" ? null : best,
    pivot: changedParts(intent).length > 0,
    openRisks: [...best.openRisks, ...weaknesses.flatMap(({ fate, text }) => (fate === "answered" ? [] : text))],
    numbers,
    test,
    others: directionsBesides(chosen, contenders, played).slice(0, DIRECTIONS_SHOWN),
  };
  return { written: await effects.perform("memo", { kind: "memo", input, fallback: null }) };
}
