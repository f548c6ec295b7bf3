import { assess } from "../forge/assessment-step.ts";
import { forgeMachine } from "../forge/forge-machine.ts";

// The ways that the forge is measured against. None is given the notes on a planted flaw.

import type { Arm, Brief, ForgeReport } from "@ideasmith/protocol";
import { adviceBlocks, PLAIN, toText } from "@ideasmith/reports";
import { mostRoundsOf, needsAssessment, needsContenders, required, shareSpent, shuffled } from "@ideasmith/rubrics";
import { type Effects, within } from "../effects.ts";
import { draw, pushApart, writeVariants } from "../forge/contender-steps.ts";
import { briefOf, type ForgeStart, forgeContextOf } from "../forge/forge-context.ts";
import { tournamentMachine } from "../forge/tournament-machine.ts";
import { intakeMachine } from "../intake-machine.ts";
import { runMachine } from "../machine.ts";
import { type Metered, metered } from "./metered.ts";
import type { ArmOutput, SharedStart, TrialContext } from "./trial-context.ts";

type Blind = Omit<TrialContext, "planted">;

const FORGE = "forge";

export const forgeStartOf = ({ effects, request, idea }: Pick<Blind, "effects" | "request" | "idea">): ForgeStart => ({
  effects: within(effects, FORGE),
  request: { ...request.forge, idea },
});

/** The forge's own first steps, under its own ids. So the forge finds them done, and every arm has the same contenders. */
export async function begin(trial: Blind): Promise<{ start: SharedStart }> {
  const meter = metered(trial.effects);
  const forge = forgeContextOf(forgeStartOf({ ...trial, effects: meter }));
  Object.assign(forge, await runMachine(intakeMachine, forge));
  if (needsAssessment(trial.request.arms)) Object.assign(forge, await assess(forge));
  if (needsContenders(trial.request.arms))
    for (const step of [writeVariants, pushApart, draw]) Object.assign(forge, await step(forge));
  const { intake, assessed, contenders } = forge;
  return { start: { brief: briefOf(forge), intake, assessed, contenders, tasks: [...meter.tasks] } };
}

type Draft = Pick<ArmOutput, "text" | "advice" | "criticisms">;

function draftFrom(report: ForgeReport): Draft {
  const { result, gauntlet, assessment } = report;
  const ofGauntlet = gauntlet ? [...gauntlet.criticisms.map(({ text }) => text), gauntlet.objection] : [];
  const criticisms = [...new Set([...(assessment?.killers ?? []), ...ofGauntlet, ...(result.openRisks ?? [])])];
  return { text: result.idea, advice: toText(adviceBlocks(report), PLAIN), criticisms };
}

export function madeByForge({ effects }: Blind, report: ForgeReport): Pick<TrialContext, "made"> {
  const forge = within(effects, FORGE);
  return { made: { forge: { ...draftFrom(report), ...metered(forge, forge.state.tries.keys()).used } } };
}

/** So that a long run of rounds does not spend its budget on rereading. */
const CRITIQUES_SHOWN = 3;

async function improve(
  effects: Effects,
  brief: Brief,
  text: string,
  isDone: (rounds: number) => boolean,
): Promise<Draft> {
  const draft: Draft = { text, criticisms: [] };
  for (let round = 1; !isDone(round - 1); round++) {
    const earlier = draft.criticisms.slice(-CRITIQUES_SHOWN);
    const { critique } = await effects.perform(`review-${round}`, {
      kind: "review",
      input: { brief, text: draft.text, earlier },
    });
    const revised = await effects.perform(`revision-${round}`, {
      kind: "revision",
      input: { brief, text: draft.text, critique },
    });
    draft.text = revised.text;
    draft.criticisms.push(critique);
  }
  return draft;
}

const declaredBy = ({ contenders }: SharedStart): string[] => contenders.map(({ selfWeakness }) => selfWeakness);

async function pickBest(effects: Effects, start: SharedStart): Promise<Draft> {
  const { brief, contenders } = start;
  // A judge that favours a position must not always favour one axis.
  const texts = shuffled(contenders.map(({ text }) => text));
  const { best } = await effects.perform("pick", { kind: "pick", input: { brief, texts } });
  return { text: best, criticisms: declaredBy(start) };
}

export async function makeRivals(trial: Blind): Promise<Pick<TrialContext, "made">> {
  const { effects, request, idea } = trial;
  const start = required(trial.start, "the start");
  const made = { ...trial.made };
  const make = async (arm: Arm, meter: Metered, work: (meter: Metered) => Promise<Draft>): Promise<void> => {
    if (request.arms.includes(arm)) made[arm] = { ...(await work(meter)), ...meter.used };
  };

  async function refine(meter: Metered): Promise<Draft> {
    const best = await pickBest(meter, start);
    const { spend } = required(made.forge, "the forge");
    const isDone = (rounds: number): boolean =>
      rounds === mostRoundsOf(request.forge) || shareSpent(meter.used.spend, spend) >= 1;
    const { text, criticisms } = await improve(within(meter, "refined"), start.brief, best.text, isDone);
    return { text, criticisms: [...best.criticisms, ...criticisms] };
  }

  async function playBracket(meter: Metered): Promise<Draft> {
    // No edit comes before the first round, so that is the forge's own.
    const effectsIn = (round: number): Effects => within(meter, round === 1 ? FORGE : "bracket");
    const input = { ...request.forge, ...start, effectsIn, panel: false, edits: false };
    const played = await runMachine(tournamentMachine, input);
    const objections = played.flatMap(({ judge }) => [judge.objection, judge.winningObjection]);
    const { after } = required(played.at(-1), "the final").carryForward;
    return { text: after, criticisms: [...declaredBy(start), ...objections] };
  }

  async function chat(meter: Metered): Promise<Draft> {
    const { advice, idea: text } = await meter.perform("chat", { kind: "chat", input: { brief: start.brief, idea } });
    return { text, advice, criticisms: [advice] };
  }

  async function forgeQuickly(meter: Metered): Promise<Draft> {
    const quick = { effects: within(meter, "quick"), request: { ...request.forge, idea, mode: "quick" as const } };
    return draftFrom(
      (await runMachine(forgeMachine, { ...quick, known: start.intake, assessed: start.assessed })).report,
    );
  }

  const fromContenders = (): Metered => metered(effects, start.tasks);
  await Promise.all([
    make("seed", metered(effects), async () => ({ text: idea, criticisms: [] })),
    make("chat", metered(effects), chat),
    make("quick", metered(effects, [`${FORGE}-intake`, `${FORGE}-assessment`]), forgeQuickly),
    make("revised", metered(effects, [`${FORGE}-intake`]), (meter) =>
      improve(within(meter, "revised"), { ...start.brief, assessment: undefined }, idea, (rounds) => rounds === 1),
    ),
    // One after the other, so that the second finds the pick made.
    make("best", fromContenders(), (meter) => pickBest(meter, start)).then(() =>
      make("refined", fromContenders(), refine),
    ),
    make("bracket", fromContenders(), playBracket),
  ]);
  return { made };
}
