import type { JobRequest } from "@ideasmith/protocol";
import { type Actor, type AnyStateMachine, createActor } from "xstate";
import { chainMachine } from "./chain/chain-machine.ts";
import { diagnosisMachine } from "./diagnosis/diagnosis-machine.ts";
import { discoveryMachine } from "./discovery/discovery-machine.ts";
import type { Effects } from "./effects.ts";
import { evalMachine } from "./eval/eval-machine.ts";
import { forgeMachine } from "./forge/forge-machine.ts";

/** The job's machine, not yet started. It ends with a `Report`. */
export function actorFor(effects: Effects, request: JobRequest): Actor<AnyStateMachine> {
  switch (request.kind) {
    case "forge":
      return createActor(forgeMachine, { input: { effects, request } });
    case "discover":
      return createActor(discoveryMachine, { input: { effects, request } });
    case "diagnose":
      return createActor(diagnosisMachine, { input: { effects, request } });
    case "run":
      return createActor(chainMachine, { input: { effects, request } });
    case "eval":
      return createActor(evalMachine, { input: { effects, request } });
  }
}
