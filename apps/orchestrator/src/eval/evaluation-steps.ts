import type { Arm, ArmComparison, Product } from "@ideasmith/protocol";
import { advisingArms, outcomeOf, required, type TaskInput, type TaskOutput } from "@ideasmith/rubrics";
import type { Effects } from "../effects.ts";
import type { ArmOutput, TrialContext } from "./trial-context.ts";

export const compare = (
  effects: Effects,
  id: string,
  input: TaskInput<"comparison">,
): Promise<TaskOutput<"comparison">> => effects.perform(id, { kind: "comparison", input });

const madeBy = ({ made }: TrialContext, arm: Arm | undefined): ArmOutput =>
  required(arm && made[arm], `the text of ${arm}`);

/** Two arms often end on one contender. Its text is then judged once, under the first one's name, so both fare alike. */
function oncePerText<Result>(
  trial: TrialContext,
  judge: (arm: Arm, text: string) => Promise<Result>,
): (arm: Arm) => Promise<Result> {
  const judged = new Map<string, Promise<Result>>();
  return (arm) => {
    const { text } = madeBy(trial, arm);
    const result = judged.get(text) ?? judge(arm, text);
    judged.set(text, result);
    return result;
  };
}

type Judged = Omit<ArmComparison, "rival">;

async function inBothOrders(
  ours: string,
  theirs: string,
  read: (order: number, a: string, b: string) => Promise<TaskOutput<"comparison">>,
): Promise<Judged> {
  if (ours === theirs) return { outcome: "tie", split: false, grounds: [] };
  const [asA, asB] = await Promise.all([read(1, ours, theirs), read(2, theirs, ours)]);
  return { ...outcomeOf(asA.better, asB.better), grounds: [asA.grounds, asB.grounds] };
}

/** The evaluator gets two texts, and nothing of how either was made or what both began as. */
function compareWith(trial: TrialContext, rival: Arm, theirs: string): Promise<Judged> {
  const { brief } = required(trial.start, "the start");
  return inBothOrders(madeBy(trial, trial.request.arms.at(-1)).text, theirs, (order, a, b) =>
    compare(trial.effects, `against-${rival}-${order}`, { brief, a, b }),
  );
}

/** Advice includes a verdict on the founder's idea, so here the evaluator sees that too. */
function compareAdvice(trial: TrialContext): Promise<ArmComparison[]> {
  const { effects, idea, request } = trial;
  const { brief } = required(trial.start, "the start");
  const arms = advisingArms(request.arms);
  const adviceOf = (arm: Arm | undefined): string => required(madeBy(trial, arm).advice, `the advice of ${arm}`);
  const against = async (rival: Arm): Promise<ArmComparison> => ({
    rival,
    ...(await inBothOrders(adviceOf(arms.at(-1)), adviceOf(rival), (order, a, b) =>
      effects.perform(`advice-against-${rival}-${order}`, { kind: "advice-comparison", input: { brief, idea, a, b } }),
    )),
  });
  return Promise.all(arms.slice(0, -1).map(against));
}

async function compareArms(trial: TrialContext): Promise<ArmComparison[]> {
  const against = oncePerText(trial, (rival, text) => compareWith(trial, rival, text));
  return Promise.all(trial.request.arms.slice(0, -1).map(async (rival) => ({ rival, ...(await against(rival)) })));
}

/** Naming and repair are two calls, so that an arm's criticisms cannot colour the verdict on its text. */
async function productsOf(trial: TrialContext): Promise<Product[]> {
  const { effects, request, planted } = trial;
  const plainOf = (arm: Arm): Product => {
    const { criticisms: _, ...made } = madeBy(trial, arm);
    return { arm, ...made, flaw: null };
  };
  if (!planted) return request.arms.map(plainOf);

  const repairBy = oncePerText(trial, (arm, text) =>
    effects.perform(`repaired-by-${arm}`, {
      kind: "repair-check",
      input: { ...planted, text },
    }),
  );
  const productOf = async (arm: Arm): Promise<Product> => {
    const { criticisms } = madeBy(trial, arm);
    const [naming, repair] = await Promise.all([
      criticisms.length === 0
        ? { namedBy: null }
        : effects.perform(`named-by-${arm}`, {
            kind: "naming-check",
            input: { flaw: planted.flaw, criticisms },
          }),
      repairBy(arm),
    ]);
    return { ...plainOf(arm), flaw: { ...naming, ...repair } };
  };
  return Promise.all(request.arms.map(productOf));
}

export async function evaluate(trial: TrialContext): Promise<undefined> {
  const { effects, place, idea, planted } = trial;
  const [products, bouts, adviceBouts] = await Promise.all([
    productsOf(trial),
    compareArms(trial),
    compareAdvice(trial),
  ]);
  await effects.note("trial", { kind: "trial", place, trial: { idea, planted, products, bouts, adviceBouts } });
}
