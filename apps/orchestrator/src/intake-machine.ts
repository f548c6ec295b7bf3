import type { Intake } from "@ideasmith/protocol";
import { required } from "@ideasmith/rubrics";
import type { Effects } from "./effects.ts";
import { branch, defineMachine, END } from "./machine.ts";

export interface UnderstoodIdea {
  /** The idea as given, or as a person has clarified it. */
  seed: string;
  intake: Intake;
}

interface IntakeStart {
  effects: Effects;
  request: { idea: string; language: string | null; force: boolean };
  /** Where an earlier stage has read this same text. */
  known?: Intake | undefined;
}

type IntakeContext = IntakeStart & { seed: string; intake?: Intake };

const read = ({ effects, request, known }: IntakeContext, id: string, idea: string): Promise<Intake> =>
  effects.perform(id, { kind: "intake", input: { idea, language: request.language }, known });

async function askPerson({ effects, seed, intake }: IntakeContext): Promise<string> {
  const { status, questions, ideas } = required(intake, "the intake");
  const about = "intake";
  if (status === "several") {
    const message = "This reads as several ideas. Choose the one to go on with.";
    const { pick = 0 } = await effects.consult({ about, reason: "several", message, ideas });
    return ideas[pick - 1] ?? seed;
  }
  const message = "The idea is too vague to argue about yet.";
  const { answer } = await effects.consult({ about, reason: "vague", message, questions });
  return answer ? `${seed}\n\n${answer}` : seed;
}

/** A person is asked once. What they say is read again for its intent, and the job goes on whatever that finds. */
async function clarify(context: IntakeContext): Promise<UnderstoodIdea | undefined> {
  const seed = await askPerson(context);
  return seed === context.seed ? undefined : { seed, intake: await read(context, "intake-clarified", seed) };
}

export const intakeMachine = defineMachine("intake", {
  start: (input: IntakeStart): IntakeContext => ({ ...input, seed: input.request.idea }),
  guards: { "ready or forced": (context) => context.request.force || context.intake?.status === "ready" },
  states: ({ step }) => ({
    reading: step([async (context) => ({ intake: await read(context, "intake", context.seed) })], "read"),
    read: branch({ "ready or forced": "understood" }, "askAPerson"),
    askAPerson: step([clarify], "understood"),
    understood: END,
  }),
  output: ({ seed, intake }): UnderstoodIdea => ({ seed, intake: required(intake, "the intake") }),
});
