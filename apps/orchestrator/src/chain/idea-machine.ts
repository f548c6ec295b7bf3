import type { ChainIdea, DiagnosisReport, ForgeReport, ForgeRequest, Intake } from "@ideasmith/protocol";
import { evidenceFrom, isFatal, required } from "@ideasmith/rubrics";
import { setup } from "xstate";
import type { DiagnosisStart } from "../diagnosis/diagnosis-context.ts";
import { diagnosisMachine } from "../diagnosis/diagnosis-machine.ts";
import { within } from "../effects.ts";
import type { ForgeStart } from "../forge/forge-context.ts";
import { forgeMachine } from "../forge/forge-machine.ts";
import { statesOf } from "../states.ts";

export interface IdeaStart extends DiagnosisStart {
  place: number;
  pattern: ForgeRequest;
}

interface IdeaContext extends IdeaStart {
  diagnosis?: DiagnosisReport;
  intake?: Intake | undefined;
  forge: ForgeReport | null;
}

const diagnosisOf = ({ diagnosis }: IdeaContext): DiagnosisReport => required(diagnosis, "the diagnosis");

function forgeStartOf(idea: IdeaContext): ForgeStart {
  const { effects, pattern, intake } = idea;
  const diagnosis = diagnosisOf(idea);
  // A person whom the diagnosis has asked about a vague idea is not asked again.
  const force = pattern.force || intake !== undefined;
  const request = { ...pattern, idea: diagnosis.idea, force, evidence: evidenceFrom(diagnosis) };
  return { effects: within(effects, "forge"), request, known: intake };
}

/** So that it can be read while the forge is still under way. */
async function noteDiagnosis(idea: IdeaContext): Promise<undefined> {
  await idea.effects.note("diagnosed", { kind: "diagnosed", report: diagnosisOf(idea) });
}

const { step, child } = statesOf<IdeaContext>();

/** One idea's way through the chain. */
export const ideaMachine = setup({
  types: { context: {} as IdeaContext, input: {} as IdeaStart, output: {} as ChainIdea & { place: number } },
  guards: { "fatal, and not forced": ({ context }) => isFatal(diagnosisOf(context)) && !context.pattern.force },
}).createMachine({
  id: "idea",
  context: ({ input }) => ({ ...input, forge: null }),
  initial: "diagnosis",
  states: {
    diagnosis: child(
      diagnosisMachine,
      ({ effects, request, share }) => ({ effects: within(effects, "diagnosis"), request, share }),
      ({ report, intake }) => ({ diagnosis: report, intake }),
      "noting",
    ),
    noting: step([noteDiagnosis], "diagnosed"),
    diagnosed: { always: [{ guard: "fatal, and not forced", target: "done" }, { target: "forge" }] },
    forge: child(forgeMachine, forgeStartOf, ({ report }) => ({ forge: report }), "done"),
    done: { type: "final" },
  },
  output: ({ context }) => ({ place: context.place, diagnosis: diagnosisOf(context), forge: context.forge }),
});
