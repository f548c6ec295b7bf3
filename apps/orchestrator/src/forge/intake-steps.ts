import type { Intake } from "@ideasmith/protocol";
import { present } from "@ideasmith/rubrics";
import type { ForgeContext } from "./forge-context.ts";

function intakeOf({ effects, request }: ForgeContext, id: string, idea: string): Promise<Intake> {
  return effects.perform(id, { kind: "intake", seat: "intake", input: { idea, language: request.language } });
}

export function takeIn(forge: ForgeContext): Promise<Intake> {
  return intakeOf(forge, "intake", forge.seed);
}

async function clarifiedSeed({ effects, seed }: ForgeContext, { status, questions, ideas }: Intake): Promise<string> {
  const about = "intake";
  if (status === "several") {
    const message = "This holds several ideas, and a forge takes one.";
    const { pick = 0 } = await effects.consult({ about, reason: "several", message, ideas });
    return ideas[pick - 1] ?? seed;
  }
  const message = "The idea is too vague to argue about yet.";
  const { answer } = await effects.consult({ about, reason: "vague", message, questions });
  return answer ? `${seed}\n\n${answer}` : seed;
}

/** A person is asked once. What they say is read again for its intent, and the forge goes on whatever that finds. */
export async function clarify(forge: ForgeContext): Promise<{ seed: string; intake: Intake }> {
  const intake = present(forge.intake, "the intake");
  const seed = await clarifiedSeed(forge, intake);
  return { seed, intake: seed === forge.seed ? intake : await intakeOf(forge, "intake-clarified", seed) };
}
