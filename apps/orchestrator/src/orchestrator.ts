import { type Entry, InputError, type Message, type Plan, type Proposal, type RunState } from "@ideasmith/protocol";
import { type Journal, type Orchestrator, readRun, type TaskQueue } from "@ideasmith/runtime";
import type { Logger } from "pino";
import { drive } from "./driver/drive.ts";
import { type Policy, planOf, requestOf } from "./plan.ts";

export interface OrchestratorOptions {
  journal: Journal;
  queue: TaskQueue;
  policy: Policy;
  log: Logger;
}

function planFor(proposal: Proposal, state: RunState | undefined, policy: Policy): Plan {
  if (proposal.kind === "forge") return planOf(requestOf(proposal), proposal, policy);
  if (!state?.requested) throw new InputError(`There is no run "${proposal.id}".`);
  if (proposal.kind === "decide" && proposal.waiting === state.waiting?.n && state.waiting.reason === "several") {
    const { ideas } = state.waiting;
    if (!proposal.force && !ideas[(proposal.pick ?? 0) - 1]) {
      throw new InputError(`Pick one of the ideas by its number, from 1 to ${ideas.length}.`);
    }
  }
  return planOf(state.requested.request, proposal, policy, state.terms);
}

/** The record that a message leaves, if it still has anything to say. */
function entryFor(message: Message, state: RunState, policy: Policy): Entry | undefined {
  if (state.finished) return undefined;
  if (message.kind === "cancel") {
    return state.requested && { type: "finished", status: "cancelled", reason: "A person cancelled the run." };
  }

  const { request, casting, cap } = planFor(message, state, policy);
  switch (message.kind) {
    case "forge": {
      const goAhead = message.maxCalls !== undefined || message.maxUsd !== undefined;
      return { type: "requested", runId: state.id, request, terms: { casting, cap: goAhead ? cap : null } };
    }
    case "decide": {
      const { waiting: n, answer, pick, force } = message;
      if (n !== state.waiting?.n) return undefined;
      return { type: "decision", n, terms: { casting, cap }, reply: { answer, pick, force } };
    }
    case "resume":
      return state.waiting ? undefined : { type: "resumed", n: state.resumptions + 1, terms: { casting, cap } };
  }
}

export function createOrchestrator({ journal, queue, policy, log }: OrchestratorOptions): Orchestrator {
  return {
    plan: async (proposal) =>
      planFor(proposal, proposal.kind === "forge" ? undefined : await readRun(journal, proposal.id), policy),
    receive: async (message) => {
      const entry = entryFor(message, await readRun(journal, message.id), policy);
      if (entry) await journal.record(message.id, entry);
    },
    drive: (runId, holder, signal) => drive({ journal, queue, priceOf: policy.priceOf, log }, runId, holder, signal),
  };
}
