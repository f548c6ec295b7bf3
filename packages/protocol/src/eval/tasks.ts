import { z } from "zod";
import { Brief } from "../forge/brief.ts";
import { Planted } from "./request.ts";

const Text = z.string();

export const Preference = z.enum(["a", "b", "neither"]);
export type Preference = z.infer<typeof Preference>;

export const EVAL_TASKS = {
  review: {
    role: "judge",
    input: z.object({ brief: Brief, text: Text, earlier: z.array(Text) }),
    output: z.object({ critique: Text }),
  },
  revision: {
    role: "contender",
    input: z.object({ brief: Brief, text: Text, critique: Text }),
    output: z.object({ text: Text }),
  },
  pick: {
    role: "judge",
    input: z.object({ brief: Brief, texts: z.array(Text) }),
    output: z.object({ best: Text, grounds: Text }),
  },
  comparison: {
    role: "judge",
    input: z.object({ brief: Brief.pick({ constraints: true, language: true }), a: Text, b: Text }),
    output: z.object({ better: Preference, grounds: Text }),
  },
  "naming-check": {
    role: "judge",
    input: z.object({ flaw: Text, criticisms: z.array(Text) }),
    output: z.object({ namedBy: Text.nullable() }),
  },
  "repair-check": {
    role: "judge",
    input: z.object({ ...Planted.shape, text: Text }),
    output: z.object({ repaired: z.boolean(), kept: z.boolean(), grounds: Text }),
  },
} as const;
