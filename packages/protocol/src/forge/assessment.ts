import { z } from "zod";
import { Citation } from "../research/finding.ts";
import { Lines } from "../typed.ts";

/** A verdict on an idea: worth a test, proven already, below this founder's ambition, or not worth pursuing. */
export const IdeaVerdict = z.enum(["test", "build", "small", "drop"]);
export type IdeaVerdict = z.infer<typeof IdeaVerdict>;

export const FactKind = z.enum(["rival", "precedent", "law"]);

/** A claim about the world. It is `recalled` until a source bears it out or says otherwise. */
export const Fact = z.object({
  text: z.string(),
  basis: z.enum(["recalled", "sourced", "contradicted"]),
  source: Citation.optional(),
});
export type Fact = z.infer<typeof Fact>;

/** A frank adviser's view of the idea as it was given. */
export const Assessment = z.object({
  verdict: IdeaVerdict,
  reason: z.string(),
  killers: Lines,
  sums: z.string(),
  facts: z.array(Fact.extend({ kind: FactKind, name: z.string() })),
  freeAlternative: z.string(),
  worthKeeping: z.string(),
  /** The whole first answer, in paragraphs, with a better version and a test. The later writers set out to beat it. */
  advice: Lines,
  /** What had to be assumed of the founder. Empty if nothing had. */
  assumed: z.string(),
});
export type Assessment = z.infer<typeof Assessment>;

/** The memo's fixed phrases in another language than English, by key, and the locale of its figures. */
export const Translation = z.object({ locale: z.string(), phrases: z.record(z.string(), z.string()) });
export type Translation = z.infer<typeof Translation>;
