import { z } from "zod";
import { Brief, Intake } from "./brief.ts";
import { Cites, ConcernFate } from "./evidence.ts";
import { Critique, FinalAmendment, OpenObjection } from "./gauntlet.ts";
import { Amendment, Reading, Variant } from "./match.ts";
import { Axis } from "./request.ts";

const Text = z.string();
const Argument = z.object({ text: Text, cites: Cites });
const Side = z.object({ variant: Text, opening: Text, rebuttal: Text });

export const FORGE_TASKS = {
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
  "concern-check": {
    role: "judge",
    input: z.object({ brief: Brief, text: Text, concerns: z.array(Text) }),
    output: z.object({ fates: z.array(ConcernFate) }),
  },
  "closing-check": {
    role: "judge",
    input: z.object({ brief: Brief.pick({ constraints: true, language: true }), texts: z.tuple([Text, Text, Text]) }),
    output: z.object({ best: Text, grounds: Text }),
  },
} as const;
