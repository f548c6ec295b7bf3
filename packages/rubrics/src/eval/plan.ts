import {
  type Arm,
  BlindBrief,
  Brief,
  type EvalRequest,
  type ForgeRequest,
  Lines,
  Planted,
  Preference,
} from "@ideasmith/protocol";
import { z } from "zod";
import { BRACKETS } from "../forge/bracket.ts";
import { debateCalls, type ForgeCalls, forgeCalls, readingsOf } from "../forge/plan.ts";
import { sum } from "../lists.ts";
import type { Calls, JobPlan, TaskDefinitions } from "../plan.ts";
import { counted } from "../text/segments.ts";
import { resolveEval } from "./request.ts";

const Text = z.string();
export const EVAL_TASKS = {
  chat: {
    role: "contender",
    label: "a chat's answer",
    tokens: { prompt: 400, reply: 1_000 },
    input: z.object({ brief: BlindBrief, idea: Text }),
    output: z.object({ advice: Text, idea: Text }),
  },
  review: {
    role: "judge",
    label: "critiques",
    tokens: { prompt: 1_900, reply: 250 },
    input: z.object({ brief: Brief, text: Text, earlier: Lines }),
    output: z.object({ critique: Text }),
  },
  revision: {
    role: "contender",
    label: "revisions",
    tokens: { prompt: 1_900, reply: 200 },
    input: z.object({ brief: Brief, text: Text, critique: Text }),
    output: z.object({ text: Text }),
  },
  pick: {
    role: "judge",
    label: "picking the best contender",
    tokens: { prompt: 2_500, reply: 120 },
    input: z.object({ brief: Brief, texts: Lines }),
    output: z.object({ best: Text, grounds: Text }),
  },
  comparison: {
    role: "judge",
    seat: "evaluator",
    label: "comparing texts",
    tokens: { prompt: 1_000, reply: 120 },
    input: z.object({ brief: BlindBrief, a: Text, b: Text }),
    output: z.object({ better: Preference, grounds: Text }),
  },
  "advice-comparison": {
    role: "judge",
    seat: "evaluator",
    label: "comparing advice",
    tokens: { prompt: 2_200, reply: 120 },
    input: z.object({ brief: BlindBrief, idea: Text, a: Text, b: Text }),
    output: z.object({ better: Preference, grounds: Text }),
  },
  "naming-check": {
    role: "judge",
    seat: "evaluator",
    label: "checking for the planted flaw",
    tokens: { prompt: 3_000, reply: 60 },
    input: z.object({ flaw: Text, criticisms: Lines }),
    output: z.object({ namedBy: Text.nullable() }),
  },
  "repair-check": {
    role: "judge",
    seat: "evaluator",
    label: "checking for the planted flaw",
    tokens: { prompt: 700, reply: 100 },
    input: z.object({ ...Planted.shape, text: Text }),
    output: z.object({ repaired: z.boolean(), kept: z.boolean(), grounds: Text }),
  },
} as const satisfies TaskDefinitions;

type EvalCalls = ForgeCalls | Calls<keyof typeof EVAL_TASKS>;

const isShared = ({ kind }: EvalCalls): boolean => ["intake", "assessment", "variant"].includes(kind);

/** A round is two calls, so this lets refining make twice as many as the forge's own, should its calls be that much cheaper. */
export const mostRoundsOf = (forge: ForgeRequest): number =>
  sum(forgeCalls(forge).map((calls) => (isShared(calls) ? 0 : calls.count)));

export const needsContenders = (arms: readonly Arm[]): boolean =>
  arms.some((arm) => ["best", "refined", "bracket", "forge"].includes(arm));

export const needsAssessment = (arms: readonly Arm[]): boolean => needsContenders(arms) || arms.includes("quick");

/** Those that give a founder more than a text. The last is compared with each of the others. */
export const advisingArms = (arms: readonly Arm[]): Arm[] =>
  arms.filter((arm) => ["chat", "quick", "forge"].includes(arm));

const rounds = (count: number, perhaps = false): EvalCalls[] => [
  { kind: "review", count, perhaps },
  { kind: "revision", count, perhaps },
];

/** Its first round is the forge's, and so is free beside it. */
function bracketCalls({ forge, arms }: EvalRequest): EvalCalls[] {
  const matches = BRACKETS[forge.mode].filter(({ round }) => round > 1 || !arms.includes("forge")).length;
  return [...debateCalls(matches), { kind: "reading", count: readingsOf(forge.judging) * matches }];
}

function callsForAnIdea(request: EvalRequest): EvalCalls[] {
  const { forge, arms } = request;
  const has = (arm: Arm): boolean => arms.includes(arm);
  const most = mostRoundsOf(forge);
  const needed: Partial<Record<string, boolean>> = {
    intake: true,
    assessment: needsAssessment(arms),
    variant: needsContenders(arms),
  };
  return [
    ...forgeCalls(forge).filter(({ kind }) => needed[kind] ?? has("forge")),
    { kind: "chat", count: Number(has("chat")) },
    ...forgeCalls({ ...forge, mode: "quick" }).filter((calls) => has("quick") && !isShared(calls)),
    ...rounds(Number(has("revised"))),
    { kind: "pick", count: Number(has("best") || has("refined")) },
    ...(has("refined") ? [...rounds(Math.ceil(most / 2)), ...rounds(Math.floor(most / 2), true)] : []),
    ...(has("bracket") ? bracketCalls(request) : []),
    { kind: "comparison", count: 2 * (arms.length - 1) },
    { kind: "advice-comparison", count: 2 * advisingArms(arms).slice(1).length },
  ];
}

/** A text against itself has one order, and the other two pairs have two. */
export const READINGS_OF_A_CASE = 5;

function evalCalls(request: EvalRequest): EvalCalls[] {
  const { ideas, arms, controls, referees } = request;
  const planted = ideas.filter((idea) => idea.planted).length;
  return [
    ...callsForAnIdea(request).map((calls) => ({ ...calls, count: calls.count * ideas.length })),
    { kind: "naming-check", count: planted * arms.filter((arm) => arm !== "seed").length },
    { kind: "repair-check", count: planted * arms.length },
    ...referees.map(
      (seat): EvalCalls => ({
        kind: seat === "judge" ? "reading" : "comparison",
        count: READINGS_OF_A_CASE * controls.length,
      }),
    ),
  ];
}

export const EVAL_PLAN: JobPlan<"eval", EvalCalls> = {
  resolve: resolveEval,
  calls: evalCalls,
  isExact: ({ ideas }) => ideas.length === 0,
  sources: () => undefined,
  subject: ({ ideas }) =>
    ideas.length > 0 ? `An evaluation on ${counted(ideas.length, "idea")}` : "A check of the judging",
  repeatedText: ({ ideas, forge }) => [ideas[0]?.idea, forge.constraints, forge.founder],
};
