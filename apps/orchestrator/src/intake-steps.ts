import type { Intake } from "@ideasmith/protocol";
import { required } from "@ideasmith/rubrics";
import type { Effects } from "./effects.ts";

/** A job that begins with a person's idea. */
interface IntakeContext {
  effects: Effects;
  request: { language: string | null; force: boolean };
  seed: string;
  intake?: Intake;
}

export const isReady = ({ request, intake }: IntakeContext): boolean => request.force || intake?.status === "ready";

function intakeOf({ effects, request }: IntakeContext, id: string, idea: string): Promise<Intake> {
  return effects.perform(id, { kind: "intake", seat: "intake", input: { idea, language: request.language } });
}

export function takeIn(job: IntakeContext): Promise<Intake> {
  return intakeOf(job, "intake", job.seed);
}

async function clarifiedSeed({ effects, seed }: IntakeContext, { status, questions, ideas }: Intake): Promise<string> {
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
export async function clarify(job: IntakeContext): Promise<{ seed: string; intake: Intake }> {
  const intake = required(job.intake, "the intake");
  const seed = await clarifiedSeed(job, intake);
  return { seed, intake: seed === job.seed ? intake : await intakeOf(job, "intake-clarified", seed) };
}
