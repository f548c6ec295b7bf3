import type { Arm, EvalRequest, ForgeRequest, Spend } from "@ideasmith/protocol";
import type { Calls } from "../estimate.ts";
import { BRACKETS } from "../forge/bracket.ts";
import { debateCalls, forgeCalls, readingsOf } from "../forge/calls.ts";
import { sum } from "../lists.ts";

const isShared = ({ kind }: Calls): boolean => kind === "intake" || kind === "variant";

/** A round is two calls, so this lets refining make twice as many as the forge's own, should its calls be that much cheaper. */
export const mostRoundsOf = (forge: ForgeRequest): number =>
  sum(forgeCalls(forge).map((calls) => (isShared(calls) ? 0 : calls.count)));

export const tokensOf = ({ inputTokens, outputTokens }: Spend): number => inputTokens + outputTokens;

/** In dollars where the forge cost any, else in tokens, else in calls. */
export function shareSpent(spend: Spend, ofForge: Spend): number {
  if (ofForge.usd && spend.usd !== null) return spend.usd / ofForge.usd;
  return tokensOf(ofForge) > 0 ? tokensOf(spend) / tokensOf(ofForge) : spend.calls / ofForge.calls;
}

export const needsContenders = (arms: readonly Arm[]): boolean =>
  arms.some((arm) => arm !== "seed" && arm !== "revised");

const rounds = (count: number, perhaps = false): Calls[] => [
  { kind: "review", seat: "judge", count, perhaps },
  { kind: "revision", seat: "contender", count, perhaps },
];

/** Its first round is the forge's, and so is free beside it. */
function bracketCalls({ forge, arms }: EvalRequest): Calls[] {
  const matches = BRACKETS[forge.mode].filter(({ round }) => round > 1 || !arms.includes("forge")).length;
  return [...debateCalls(matches), { kind: "reading", seat: "judge", count: readingsOf(forge.judging) * matches }];
}

function callsForAnIdea(request: EvalRequest): Calls[] {
  const { forge, arms } = request;
  const has = (arm: Arm): boolean => arms.includes(arm);
  const most = mostRoundsOf(forge);
  return [
    ...forgeCalls(forge).filter(
      (calls) => has("forge") || calls.kind === "intake" || (isShared(calls) && needsContenders(arms)),
    ),
    ...rounds(Number(has("revised"))),
    { kind: "pick", seat: "judge", count: Number(has("best") || has("refined")) },
    ...(has("refined") ? [...rounds(Math.ceil(most / 2)), ...rounds(Math.floor(most / 2), true)] : []),
    ...(has("bracket") ? bracketCalls(request) : []),
    { kind: "comparison", seat: "evaluator", count: 2 * (arms.length - 1) },
  ];
}

/** A text against itself has one order, and the other two pairs have two. */
export const READINGS_OF_A_CASE = 5;

export function evalCalls(request: EvalRequest): Calls[] {
  const { ideas, arms, controls, referees } = request;
  const planted = ideas.filter((idea) => idea.planted).length;
  return [
    ...callsForAnIdea(request).map((calls) => ({ ...calls, count: calls.count * ideas.length })),
    { kind: "naming-check", seat: "evaluator", count: planted * arms.filter((arm) => arm !== "seed").length },
    { kind: "repair-check", seat: "evaluator", count: planted * arms.length },
    ...referees.map(
      (seat): Calls => ({
        kind: seat === "judge" ? "reading" : "comparison",
        seat,
        count: READINGS_OF_A_CASE * controls.length,
      }),
    ),
  ];
}
