import {
  Amendment,
  Axis,
  Brief,
  Cites,
  ConcernFate,
  Critique,
  FinalAmendment,
  type ForgeRequest,
  type Judging,
  Lines,
  OpenObjection,
  PANEL_SEATS,
  Reading,
  Variant,
} from "@ideasmith/protocol";
import { z } from "zod";
import { RESEARCHABLE } from "../diagnosis/dimensions.ts";
import type { Calls, JobPlan, TaskDefinitions } from "../plan.ts";
import { researchCalls, type SharedKind } from "../shared-tasks.ts";
import { oneLine } from "../text/segments.ts";
import { BRACKETS, seedingsOf } from "./bracket.ts";
import { resolveForge } from "./request.ts";

const Text = z.string();
const Argument = z.object({ text: Text, cites: Cites });
const Side = z.object({ variant: Text, opening: Text, rebuttal: Text });

export const FORGE_TASKS = {
  variant: {
    role: "contender",
    label: "writing variants",
    tokens: { prompt: 1_000, reply: 400 },
    input: z.object({ brief: Brief, axis: Axis, avoid: Lines }),
    output: Variant,
  },
  opening: {
    role: "contender",
    label: "openings",
    tokens: { prompt: 1_300, reply: 300 },
    input: z.object({ brief: Brief, mine: Text, theirs: Text }),
    output: Argument,
  },
  rebuttal: {
    role: "contender",
    label: "rebuttals",
    tokens: { prompt: 1_600, reply: 200 },
    input: z.object({ brief: Brief, mine: Text, theirs: Text, attack: Text }),
    output: Argument,
  },
  reading: {
    role: "judge",
    label: "judging",
    tokens: { prompt: 3_400, reply: 450 },
    input: z.object({ brief: Brief, a: Side, b: Side }),
    output: Reading,
  },
  "carry-forward": {
    role: "contender",
    label: "absorbing the objection",
    tokens: { prompt: 1_500, reply: 400 },
    input: z.object({ brief: Brief, text: Text, objection: Text, absorbed: Lines }),
    output: Amendment,
  },
  critique: {
    role: "judge",
    label: "the gauntlet",
    tokens: { prompt: 3_000, reply: 1_000 },
    input: z.object({ brief: Brief, text: Text, criticisms: Lines }),
    output: Critique,
  },
  "final-amendment": {
    role: "contender",
    label: "the last edit",
    tokens: { prompt: 3_000, reply: 950 },
    input: z.object({
      brief: Brief,
      text: Text,
      absorbed: Lines,
      objections: z.array(OpenObjection),
      riskiestAssumption: Text,
    }),
    output: FinalAmendment,
  },
  "concern-check": {
    role: "judge",
    label: "the closing check",
    tokens: { prompt: 2_000, reply: 250 },
    lacks: "The check of the known weaknesses failed, so none counts as answered.",
    input: z.object({ brief: Brief, text: Text, concerns: Lines }),
    output: z.object({ fates: z.array(ConcernFate) }),
  },
  "closing-check": {
    role: "judge",
    label: "the closing check",
    tokens: { prompt: 1_200, reply: 150 },
    lacks: "The closing check failed, so nothing shows that the final text is better than your own.",
    input: z.object({ brief: Brief.pick({ constraints: true, language: true }), texts: z.tuple([Text, Text, Text]) }),
    output: z.object({ best: Text, grounds: Text }),
  },
} as const satisfies TaskDefinitions;

export type ForgeCalls = Calls<keyof typeof FORGE_TASKS | SharedKind>;

export const debateCalls = (matches: number): ForgeCalls[] => [
  { kind: "opening", count: 2 * matches },
  { kind: "rebuttal", count: 2 * matches },
];

export const readingsOf = (judging: Judging): number => (judging === "both-orders" ? 2 : 1);

/** Every call of a forge that needs no repair and no second request. */
export function forgeCalls({ mode, judging, panel, evidence, sources }: ForgeRequest): ForgeCalls[] {
  const matches = BRACKETS[mode].length;
  const readings = readingsOf(judging);
  return [
    { kind: "intake", count: 1 },
    ...(sources === undefined || sources?.length === 0 ? [] : researchCalls(RESEARCHABLE.length)),
    { kind: "variant", count: seedingsOf(mode).length },
    ...debateCalls(matches),
    { kind: "reading", count: readings * (panel ? matches - 1 : matches) },
    ...(panel ? PANEL_SEATS.map((seat): ForgeCalls => ({ kind: "reading", seat, count: readings })) : []),
    { kind: "carry-forward", count: matches },
    { kind: "critique", count: 1 },
    { kind: "final-amendment", count: 1 },
    { kind: "concern-check", count: Number(evidence?.weaknesses.some(({ isGap }) => !isGap) ?? false) },
    { kind: "closing-check", count: readings },
  ];
}

export const FORGE_PLAN: JobPlan<"forge", ForgeCalls> = {
  resolve: resolveForge,
  calls: forgeCalls,
  isExact: ({ sources }) => sources === undefined,
  sources: ({ sources }) => sources,
  subject: ({ idea }) => oneLine(idea),
  repeatedText: ({ idea, constraints, evidence }) => [
    idea,
    constraints,
    ...(evidence?.findings.map(({ claim }) => claim) ?? []),
  ],
};
