import type { DiagnosisReport, ForgeReport, ForgeRequest, Intake } from "@ideasmith/protocol";
import { conclusionText, evidenceFrom, isFatal, required } from "@ideasmith/rubrics";
import type { DiagnosisStart } from "../diagnosis/diagnosis-context.ts";
import { diagnosisMachine } from "../diagnosis/diagnosis-machine.ts";
import { within } from "../effects.ts";
import type { ForgeStart } from "../forge/forge-context.ts";
import { forgeMachine } from "../forge/forge-machine.ts";
import { branch, defineMachine, END } from "../machine.ts";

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
  const evidence = { ...evidenceFrom(diagnosis), diagnosis: conclusionText(diagnosis) };
  const request = { ...pattern, idea: diagnosis.idea, force, evidence };
  return { effects: within(effects, "forge"), request, known: intake };
}

/** So that it can be read while the forge is still under way. */
async function noteDiagnosis(idea: IdeaContext): Promise<undefined> {
  await idea.effects.note("diagnosed", { kind: "diagnosed", report: diagnosisOf(idea) });
}

/** One idea's way through the chain. */
export const ideaMachine = defineMachine("idea", {
  start: (input: IdeaStart): IdeaContext => ({ ...input, forge: null }),
  guards: { "fatal, and not forced": (context) => isFatal(diagnosisOf(context)) && !context.pattern.force },
  states: ({ step, child }) => ({
    diagnosis: child(
      diagnosisMachine,
      ({ effects, request, share }) => ({ effects: within(effects, "diagnosis"), request, share }),
      ({ report, intake }) => ({ diagnosis: report, intake }),
      "noting",
    ),
    noting: step([noteDiagnosis], "diagnosed"),
    diagnosed: branch({ "fatal, and not forced": "done" }, "forge"),
    forge: child(forgeMachine, forgeStartOf, ({ report }) => ({ forge: report }), "done"),
    done: END,
  }),
  output: (context) => ({ place: context.place, diagnosis: diagnosisOf(context), forge: context.forge }),
});
