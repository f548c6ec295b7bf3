import type { Arm, Bout, Product, TaskInput, TaskOutput } from "@ideasmith/protocol";
import { outcomeOf, present } from "@ideasmith/rubrics";
import type { Effects } from "../effects.ts";
import type { Made, TrialContext } from "./trial-context.ts";

export const compare = (
  effects: Effects,
  id: string,
  input: TaskInput<"comparison">,
): Promise<TaskOutput<"comparison">> => effects.perform(id, { kind: "comparison", seat: "evaluator", input });

const madeBy = ({ made }: TrialContext, arm: Arm | undefined): Made => present(arm && made[arm], `the text of ${arm}`);

/** The evaluator gets two texts, and nothing of how either was made or what both began as. */
async function boutAgainst(trial: TrialContext, rival: Arm): Promise<Bout> {
  const [ours, theirs] = [madeBy(trial, trial.request.arms.at(-1)).text, madeBy(trial, rival).text];
  if (ours === theirs) return { rival, outcome: "tie", split: false, grounds: [] };
  const { constraints, language } = present(trial.start, "the start").brief;
  const brief = { constraints, language };
  const [asA, asB] = await Promise.all([
    compare(trial.effects, `against-${rival}-1`, { brief, a: ours, b: theirs }),
    compare(trial.effects, `against-${rival}-2`, { brief, a: theirs, b: ours }),
  ]);
  return { rival, ...outcomeOf(asA.better, asB.better), grounds: [asA.grounds, asB.grounds] };
}

/** Two calls, so that an arm's criticisms cannot colour the verdict on its text. */
async function productOf(trial: TrialContext, arm: Arm): Promise<Product> {
  const { effects, planted } = trial;
  const { criticisms, ...made } = madeBy(trial, arm);
  if (!planted) return { arm, ...made, flaw: null };
  const [naming, repair] = await Promise.all([
    criticisms.length === 0
      ? { namedBy: null }
      : effects.perform(`named-by-${arm}`, {
          kind: "naming-check",
          seat: "evaluator",
          input: { flaw: planted.flaw, criticisms },
        }),
    effects.perform(`repaired-by-${arm}`, {
      kind: "repair-check",
      seat: "evaluator",
      input: { ...planted, text: made.text },
    }),
  ]);
  return { arm, ...made, flaw: { ...naming, ...repair } };
}

export async function evaluate(trial: TrialContext): Promise<void> {
  const { effects, request, place, idea, planted } = trial;
  const [products, bouts] = await Promise.all([
    Promise.all(request.arms.map((arm) => productOf(trial, arm))),
    Promise.all(request.arms.slice(0, -1).map((rival) => boutAgainst(trial, rival))),
  ]);
  await effects.note("trial", { kind: "trial", place, trial: { idea, planted, products, bouts } });
}
