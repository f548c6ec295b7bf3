import {
  InputError,
  ORCHESTRATOR,
  PLAN_SUBJECT,
  Plan,
  type Problem,
  Proposal,
  parseFields,
  toProblem,
} from "@ideasmith/protocol";
import type { Msg } from "@nats-io/transport-node";
import { z } from "zod";
import type { Orchestrator } from "../runtime.ts";
import type { Broker } from "./broker.ts";
import { isUnanswered } from "./service.ts";

const Refusal = z.looseObject({ code: z.string(), message: z.string() });
const Answer = z.union([z.object({ plan: Plan }), z.object({ problem: Refusal })]);

/** Only an orchestrator knows the swarm's models, prices and limits, so estimates come from one. */
export function servePlans({ connection }: Broker, orchestrator: Orchestrator): void {
  async function answer(request: Msg): Promise<z.infer<typeof Answer>> {
    try {
      return { plan: await orchestrator.plan(parseFields(Proposal, request.json())) };
    } catch (error) {
      return { problem: toProblem(error) };
    }
  }
  connection.subscribe(PLAN_SUBJECT, {
    queue: ORCHESTRATOR,
    callback: (error, request) => {
      if (!error) void answer(request).then((body) => connection.isClosed() || request.respond(JSON.stringify(body)));
    },
  });
}

const PLAN_MS = 3_000;
/** The request goes to one orchestrator of several, and that one may be frozen. */
const TRIES = 3;

/** Gives nothing if no orchestrator answers. */
export async function askForPlan({ connection }: Broker, proposal: Proposal): Promise<Plan | undefined> {
  for (let tries = 0; tries < TRIES; tries++) {
    try {
      const reply = await connection.request(PLAN_SUBJECT, JSON.stringify(proposal), { timeout: PLAN_MS });
      const answer = Answer.parse(reply.json());
      if ("plan" in answer) return answer.plan;
      throw new InputError(answer.problem.message, answer.problem as Problem);
    } catch (error) {
      if (!isUnanswered(error)) throw error;
    }
  }
  return undefined;
}
