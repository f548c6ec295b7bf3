import type { ChainIdea, DiagnosisReport, DiagnosisRequest, ForgeReport, ForgeRequest } from "@ideasmith/protocol";
import { evidenceFrom, isFatal, required } from "@ideasmith/rubrics";
import { assign, sendParent, setup } from "xstate";
import { diagnosisMachine } from "../diagnosis/diagnosis-machine.ts";
import { type Effects, within } from "../effects.ts";
import { forgeMachine } from "../forge/forge-machine.ts";
import { step } from "../step.ts";

export interface IdeaInput {
  effects: Effects;
  place: number;
  request: DiagnosisRequest;
  pattern: ForgeRequest;
  share: number;
}

interface IdeaContext extends IdeaInput {
  diagnosis?: DiagnosisReport;
  forge: ForgeReport | null;
}

function forgeRequestOf({ pattern, diagnosis }: IdeaContext): ForgeRequest {
  const diagnosed = required(diagnosis, "the diagnosis");
  // A person whom the diagnosis has asked about a vague idea is not asked again.
  return {
    ...pattern,
    idea: diagnosed.idea,
    force: pattern.force || diagnosed.scored !== null,
    evidence: evidenceFrom(diagnosed),
  };
}

const examinedOf = ({ diagnosis, forge }: IdeaContext): ChainIdea => ({
  diagnosis: required(diagnosis, "the diagnosis"),
  forge,
});

/** So that it can be read while the forge is still under way. */
const noteDiagnosis = ({ effects, diagnosis }: IdeaContext): Promise<unknown> =>
  effects.note("diagnosed", { kind: "diagnosed", report: required(diagnosis, "the diagnosis") });

/** One idea's way through the chain. */
export const ideaMachine = setup({
  types: { context: {} as IdeaContext, input: {} as IdeaInput },
  actors: { diagnosis: diagnosisMachine, noteDiagnosis: step(noteDiagnosis), forge: forgeMachine },
  guards: {
    "fatal, and not forced": ({ context }) =>
      isFatal(required(context.diagnosis, "the diagnosis")) && !context.pattern.force,
  },
}).createMachine({
  id: "idea",
  context: ({ input }) => ({ ...input, forge: null }),
  initial: "diagnosis",
  states: {
    diagnosis: {
      invoke: {
        src: "diagnosis",
        input: ({ context: { effects, request, share } }) => ({
          effects: within(effects, "diagnosis"),
          request,
          share,
        }),
        onDone: { target: "diagnosed", actions: assign({ diagnosis: ({ event }) => event.output }) },
      },
    },
    diagnosed: {
      invoke: {
        src: "noteDiagnosis",
        input: ({ context }) => context,
        onDone: [{ guard: "fatal, and not forced", target: "examined" }, { target: "forge" }],
      },
    },
    forge: {
      invoke: {
        src: "forge",
        input: ({ context }) => ({ effects: within(context.effects, "forge"), request: forgeRequestOf(context) }),
        onDone: { target: "examined", actions: assign({ forge: ({ event }) => event.output }) },
      },
    },
    examined: {
      type: "final",
      entry: sendParent(({ context }) => ({
        type: "idea examined",
        place: context.place,
        examined: examinedOf(context),
      })),
    },
  },
});
