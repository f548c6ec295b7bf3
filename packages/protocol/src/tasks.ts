import { z } from "zod";
import { Brief, Intake } from "./forge/brief.ts";
import { Critique, FinalAmendment, OpenObjection } from "./forge/gauntlet.ts";
import { Amendment, Reading, Variant } from "./forge/match.ts";
import { Axis } from "./forge/request.ts";
import type { Role } from "./terms.ts";

const Text = z.string();
const Argument = z.object({ text: Text });
const Side = z.object({ variant: Text, opening: Text, rebuttal: Text });

/** Every kind of work an agent does. Inputs are domain data, so a better prompt leaves stored runs valid. */
export const TASKS = {
  intake: {
    role: "judge",
    input: z.object({ idea: Text, language: Text.nullable() }),
    output: Intake,
  },
  variant: {
    role: "contender",
    input: z.object({ brief: Brief, axis: Axis, avoid: z.array(Text) }),
    output: Variant,
  },
  opening: {
    role: "contender",
    input: z.object({ brief: Brief, mine: Text, theirs: Text }),
    output: Argument,
  },
  rebuttal: {
    role: "contender",
    input: z.object({ brief: Brief, mine: Text, theirs: Text, attack: Text }),
    output: Argument,
  },
  reading: {
    role: "judge",
    input: z.object({ brief: Brief, a: Side, b: Side }),
    output: Reading,
  },
  "carry-forward": {
    role: "contender",
    input: z.object({ brief: Brief, text: Text, objection: Text, absorbed: z.array(Text) }),
    output: Amendment,
  },
  critique: {
    role: "judge",
    input: z.object({ brief: Brief, text: Text, criticisms: z.array(Text) }),
    output: Critique,
  },
  "final-amendment": {
    role: "contender",
    input: z.object({
      brief: Brief,
      text: Text,
      absorbed: z.array(Text),
      objections: z.array(OpenObjection),
      riskiestAssumption: Text,
    }),
    output: FinalAmendment,
  },
  "closing-check": {
    role: "judge",
    input: z.object({ brief: Brief.pick({ constraints: true, language: true }), texts: z.tuple([Text, Text, Text]) }),
    output: z.object({ best: Text, grounds: Text }),
  },
} as const satisfies Record<string, { role: Role; input: z.ZodType; output: z.ZodType }>;

export type TaskKind = keyof typeof TASKS;
export const TaskKind = z.enum(Object.keys(TASKS) as [TaskKind, ...TaskKind[]]);

export type TaskInput<Kind extends TaskKind> = z.infer<(typeof TASKS)[Kind]["input"]>;
export type TaskOutput<Kind extends TaskKind> = z.infer<(typeof TASKS)[Kind]["output"]>;
export type KindOf<R extends Role> = {
  [Kind in TaskKind]: (typeof TASKS)[Kind]["role"] extends R ? Kind : never;
}[TaskKind];
