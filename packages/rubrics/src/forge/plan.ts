import {
  Amendment,
  Assessment,
  Axis,
  BlindBrief,
  Brief,
  Business,
  Cites,
  ConcernFate,
  Critique,
  Fact,
  FinalAmendment,
  Finding,
  type ForgeRequest,
  type Judging,
  Lines,
  Memo,
  Numbers,
  NumbersAndTest,
  OpenObjection,
  PANEL_SEATS,
  Passage,
  PlannedTest,
  Reading,
  Translation,
  Variant,
  Verdicts,
  Version,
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
const Side = z.object({ variant: Text, business: Business.optional(), opening: Text, rebuttal: Text });

/** A version that was tried, with all that was said against it. */
const Direction = Version.extend({ criticisms: Lines });

export const FORGE_TASKS = {
  assessment: {
    role: "judge",
    label: "assessing the idea",
    tokens: { prompt: 1_250, reply: 1_580 },
    input: z.object({ brief: Brief, findings: z.array(Finding) }),
    output: z.object({ assessment: Assessment, translation: Translation.optional() }),
  },
  "fact-check": {
    role: "judge",
    label: "checking recalled facts",
    tokens: { prompt: 5_500, reply: 200 },
    lacks: "The recalled facts could not be checked.",
    input: z.object({ facts: Lines, passages: z.array(Passage) }),
    output: z.object({ checks: z.array(Fact.omit({ text: true })) }),
  },
  variant: {
    role: "contender",
    label: "writing variants",
    tokens: { prompt: 2_950, reply: 520 },
    input: z.object({ brief: Brief, axis: Axis, avoid: Lines }),
    output: Variant,
  },
  opening: {
    role: "contender",
    seat: "debate",
    label: "openings",
    tokens: { prompt: 1_900, reply: 210 },
    input: z.object({ brief: Brief, mine: Version, theirs: Version }),
    output: Argument,
  },
  rebuttal: {
    role: "contender",
    seat: "debate",
    label: "rebuttals",
    tokens: { prompt: 2_150, reply: 140 },
    input: z.object({ brief: Brief, mine: Version, theirs: Version, attack: Text }),
    output: Argument,
  },
  reading: {
    role: "judge",
    seat: "match",
    label: "judging",
    tokens: { prompt: 4_950, reply: 430 },
    input: z.object({ brief: Brief, a: Side, b: Side }),
    output: Reading,
  },
  "carry-forward": {
    role: "contender",
    label: "absorbing the objection",
    tokens: { prompt: 3_350, reply: 370 },
    input: z.object({ brief: Brief, version: Version, objection: Text, absorbed: Lines }),
    output: Amendment,
  },
  critique: {
    role: "judge",
    label: "the gauntlet",
    tokens: { prompt: 4_300, reply: 900 },
    input: z.object({
      brief: Brief,
      survivor: Version,
      criticisms: z.array(z.object({ text: Text, ofSurvivor: z.boolean() })),
    }),
    output: Critique,
  },
  "final-amendment": {
    role: "contender",
    label: "writing the best version",
    tokens: { prompt: 8_700, reply: 1_150 },
    input: z.object({
      brief: Brief,
      survivor: Version,
      losers: z.array(Direction),
      objections: z.array(OpenObjection),
    }),
    output: FinalAmendment,
  },
  "quick-version": {
    role: "contender",
    label: "writing the best version",
    tokens: { prompt: 3_050, reply: 950 },
    input: z.object({ brief: Brief }),
    output: Version.extend({ openRisks: Lines }),
  },
  "closing-check": {
    role: "judge",
    label: "the closing check",
    tokens: { prompt: 1_500, reply: 340 },
    lacks: "The closing check failed, so nothing shows that the final text is better than your own.",
    input: z.object({ brief: BlindBrief, facts: z.array(Fact), texts: z.tuple([Text, Text, Text]) }),
    output: z.object({ best: Text, grounds: Text }),
  },
  "concern-check": {
    role: "judge",
    label: "checking the known weaknesses",
    tokens: { prompt: 2_500, reply: 300 },
    lacks: "The check of the known weaknesses failed, so none counts as answered.",
    input: z.object({ brief: Brief, versions: z.array(Version), concerns: Lines }),
    output: z.object({ fates: z.array(z.array(ConcernFate)) }),
  },
  "numbers-and-test": {
    role: "judge",
    label: "the numbers and the test",
    tokens: { prompt: 4_200, reply: 710 },
    input: z.object({ brief: Brief, best: Version, openRisks: Lines }),
    output: NumbersAndTest,
  },
  memo: {
    role: "judge",
    label: "writing the memo",
    tokens: { prompt: 6_500, reply: 1_390 },
    lacks: "The memo could not be written, so the best version has no verdict.",
    input: z.object({
      brief: Brief,
      findings: z.array(Finding),
      locale: Text.optional(),
      /** Null where the founder's own text was picked. */
      best: Version.nullable(),
      pivot: z.boolean(),
      openRisks: Lines,
      numbers: Numbers.nullable(),
      test: PlannedTest,
      others: z.array(Direction),
    }),
    output: z.object({ memo: Memo, verdict: Verdicts }),
  },
} as const satisfies TaskDefinitions;

export type ForgeCalls = Calls<keyof typeof FORGE_TASKS | SharedKind>;

export const debateCalls = (matches: number): ForgeCalls[] => [
  { kind: "opening", count: 2 * matches },
  { kind: "rebuttal", count: 2 * matches },
];

export const readingsOf = (judging: Judging): number => (judging === "both-orders" ? 2 : 1);

function tournamentCalls({ mode, judging, panel }: ForgeRequest): ForgeCalls[] {
  const matches = BRACKETS[mode].length;
  const readings = readingsOf(judging);
  return [
    { kind: "variant", count: seedingsOf(mode).length },
    ...debateCalls(matches),
    { kind: "reading", count: readings * (panel ? matches - 1 : matches) },
    ...(panel ? PANEL_SEATS.map((seat): ForgeCalls => ({ kind: "reading", seat, count: readings })) : []),
    { kind: "carry-forward", count: matches },
    { kind: "critique", count: 1 },
    { kind: "final-amendment", count: 1 },
    { kind: "closing-check", count: readings },
  ];
}

/** Research on the idea as given, a check of what the assessment recalls, and a search for the best version's rivals. */
const RESEARCH: ForgeCalls[] = [
  ...researchCalls(RESEARCHABLE.length),
  { kind: "fact-check", count: 1 },
  ...researchCalls(1),
];

/** Every call of a forge that needs no repair and no second request. */
export function forgeCalls(request: ForgeRequest): ForgeCalls[] {
  const { mode, evidence, sources } = request;
  const writing: ForgeCalls[] = mode === "quick" ? [{ kind: "quick-version", count: 1 }] : tournamentCalls(request);
  return [
    { kind: "intake", count: 1 },
    { kind: "assessment", count: 1 },
    ...(sources === undefined || sources?.length === 0 ? [] : RESEARCH),
    ...writing,
    { kind: "concern-check", count: Number(evidence?.weaknesses.some(({ isGap }) => !isGap) ?? false) },
    { kind: "numbers-and-test", count: 1 },
    { kind: "memo", count: 1 },
  ];
}

export const FORGE_PLAN: JobPlan<"forge", ForgeCalls> = {
  resolve: resolveForge,
  calls: forgeCalls,
  isExact: ({ sources }) => sources === undefined,
  sources: ({ sources }) => sources,
  subject: ({ idea }) => oneLine(idea),
  repeatedText: ({ idea, constraints, founder = "", evidence }) => [
    idea,
    constraints,
    founder,
    ...(evidence?.findings.map(({ claim }) => claim) ?? []),
  ],
};
